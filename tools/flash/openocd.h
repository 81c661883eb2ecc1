#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "flash/target.h"
#include "link/stream.h"
#include "support/files.h"
#include "support/process.h"

namespace hinoki::flash {

/// `text` as one word of Tcl, whatever it holds.
std::string tcl_word(std::string_view text);

/// OpenOCD's command line for a board, with every server port disabled; later options may turn
/// them on. `adapter` is the name of one of OpenOCD's interface scripts, a .cfg file,
/// "buspirate:DEVICE", or empty for the board's own. Installs OpenOCD if it is missing.
std::vector<std::string> openocd_command(const Target& target, const std::string& adapter);

/// A running OpenOCD that takes commands through a pipe, and so ends when we do.
class OpenOcd {
 public:
  /// Starts the adapter and examines the chip. Throws Error.
  OpenOcd(const Target& target, const std::string& adapter);
  OpenOcd(const OpenOcd&) = delete;
  OpenOcd& operator=(const OpenOcd&) = delete;
  ~OpenOcd() = default;

  /// Runs one line of Tcl and returns its result. The Error for a failure quotes OpenOCD's log.
  std::string evaluate(const std::string& line);
  /// Stores bytes for the next command to read, and returns the file's path as a Tcl word.
  std::string offer_file(std::string_view bytes);

 private:
  // OpenOCD ignores SIGTERM while it waits for a command or an adapter.
  struct Child : Process {
    using Process::Process;
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();
  };

  TemporaryFolder folder_;
  std::unique_ptr<link::SerialPort> adapter_lock_;
  Child process_;
  link::Stream output_;
};

}  // namespace hinoki::flash
