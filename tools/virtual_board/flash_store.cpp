#include "virtual_board/flash_store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/error.h"
#include "support/files.h"

namespace hinoki::virtual_board {

FlashStore::FlashStore(std::size_t size, const fs::path& file) {
  try {
    if (!file.empty()) open_file(size, file);
    void* const memory =
        mmap(nullptr, size, PROT_READ | PROT_WRITE,
             file.empty() ? MAP_PRIVATE | MAP_ANONYMOUS : MAP_SHARED, descriptor_, 0);
    if (memory == MAP_FAILED) throw Error("cannot map the flash: {}", std::strerror(errno));
    bytes_ = {static_cast<std::uint8_t*>(memory), size};
  } catch (const Error&) {
    if (descriptor_ >= 0) close(descriptor_);
    throw;
  }
  if (is_new_) std::memset(bytes_.data(), 0xff, size);
}

void FlashStore::open_file(std::size_t size, const fs::path& file) {
  const std::string name = display_path(file);
  descriptor_ = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) throw Error("cannot open {}: {}", name, std::strerror(errno));
  if (flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
    throw Error("{} is the flash of another virtual board that is running", name);
  }
  const off_t found = lseek(descriptor_, 0, SEEK_END);
  is_new_ = found == 0;
  if (!is_new_ && found != static_cast<off_t>(size)) {
    throw Error("{} holds {} bytes, so it is not this board's flash of {}", name, found, size);
  }
  if (const int cause = posix_fallocate(descriptor_, 0, static_cast<off_t>(size))) {
    throw Error("cannot write {}: {}", name, std::strerror(cause));
  }
}

FlashStore::~FlashStore() {
  munmap(bytes_.data(), bytes_.size());
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace hinoki::virtual_board
