// What std::filesystem and std::random_device ask of the system. With no file system and no source
// of entropy, these fail, and the C++ library reports that. An app that has either defines its own.

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

namespace {

[[gnu::noinline]] int unsupported() {
  errno = ENOSYS;
  return -1;
}

}  // namespace

extern "C" {

[[gnu::weak]] int getentropy(void*, size_t) { return unsupported(); }

[[gnu::weak]] int chdir(const char*) { return unsupported(); }
[[gnu::weak]] int fchmod(int, mode_t) { return unsupported(); }
[[gnu::weak]] int fchmodat(int, const char*, mode_t, int) { return unsupported(); }
[[gnu::weak]] int mkdir(const char*, mode_t) { return unsupported(); }
[[gnu::weak]] int _mkdir(const char* path, int mode) { return mkdir(path, mode); }
[[gnu::weak]] long pathconf(const char*, int) { return unsupported(); }
[[gnu::weak]] ssize_t readlink(const char*, char*, size_t) { return unsupported(); }
[[gnu::weak]] int symlink(const char*, const char*) { return unsupported(); }
[[gnu::weak]] int truncate(const char*, off_t) { return unsupported(); }

[[gnu::weak]] char* getcwd(char*, size_t) {
  unsupported();
  return nullptr;
}

}  // extern "C"
