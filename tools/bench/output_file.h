#pragma once

#include <cerrno>
#include <cstring>
#include <fstream>
#include <string_view>

#include "support/error.h"
#include "support/files.h"

namespace hinoki::bench {

/// A file that is written as the run goes on. Any failure throws Error.
class OutputFile {
 public:
  explicit OutputFile(const fs::path& path) : path_(path), stream_(path, std::ios::binary) {
    check();
  }

  void write(std::string_view bytes) {
    stream_ << bytes;
    check();
  }
  void flush() {
    stream_.flush();
    check();
  }

 private:
  void check() const {
    if (!stream_) throw Error("cannot write {}: {}", display_path(path_), std::strerror(errno));
  }

  fs::path path_;
  std::ofstream stream_;
};

}  // namespace hinoki::bench
