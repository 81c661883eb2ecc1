#include "builder/own_copy.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace hinoki::builder {
namespace {

fs::path without_abandoned_copies(const fs::path& parent) {
  fs::create_directories(parent);
  for (const fs::path& copy : list_folder(parent)) {
    const int lock = open((copy / ".lock").c_str(), O_RDWR | O_CLOEXEC);
    std::error_code its_owner_was_quicker;
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) == 0)
      fs::remove_all(copy, its_owner_was_quicker);
    if (lock >= 0) close(lock);
  }
  return parent;
}

}  // namespace

OwnCopy::OwnCopy(const fs::path& build_folder)
    : build_folder_(build_folder),
      folder_(without_abandoned_copies(build_folder / "in-use")),
      lock_(path() / ".lock", "") {}

fs::path OwnCopy::take(const std::string& name) const {
  fs::path copy = path() / name;
  write_file(copy, read_file(build_folder_ / name));
  return copy;
}

}  // namespace hinoki::builder
