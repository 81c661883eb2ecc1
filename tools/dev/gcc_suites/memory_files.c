// Files on the heap, for the tests that use streams on files. The link puts these calls in front of
// the runtime's, which still serve the console.
//
// files.py defines INITIAL_FILES as a list of INITIAL_FILE(symbol, name).
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifndef INITIAL_FILES
#define INITIAL_FILES
#endif

enum { first_descriptor = 3, most_files = 12, most_open = 8 };

struct File {
  const char* name;
  // In the image until the file is first written, and `copy` from then on.
  const char* bytes;
  const char* end;
  char* copy;
};

struct Opening {
  struct File* file;
  int flags;
  off_t position;
};

#define INITIAL_FILE(symbol, name)                                            \
  __asm__(".pushsection .rodata\n" #symbol ": .incbin \"" name "\"\n" #symbol \
          "_end: .popsection");                                               \
  extern const char symbol[] __asm__(#symbol), symbol##_end[] __asm__(#symbol "_end");
INITIAL_FILES
#undef INITIAL_FILE

#define INITIAL_FILE(symbol, name) {name, symbol, symbol##_end, NULL},
static struct File files[most_files] = {INITIAL_FILES};
static struct Opening openings[most_open];

static int fail_with(int error) {
  errno = error;
  return -1;
}

static off_t size_of(const struct File* file) { return file->end - file->bytes; }

static struct File* file_named(const char* name) {
  for (struct File* file = files; file != files + most_files; ++file) {
    if (file->name != NULL && strcmp(file->name, name) == 0) return file;
  }
  return NULL;
}

static struct File* new_file(const char* name) {
  for (struct File* file = files; file != files + most_files; ++file) {
    if (file->name != NULL) continue;
    *file = (struct File){.name = strdup(name)};
    return file;
  }
  return NULL;
}

static struct Opening* opening_of(int descriptor) {
  const unsigned index = descriptor - first_descriptor;
  return index < most_open && openings[index].file != NULL ? &openings[index] : NULL;
}

int __wrap__open(const char* name, int flags, int mode) {
  struct File* file = file_named(name);
  if (file == NULL && !(flags & O_CREAT)) return fail_with(ENOENT);
  if (file != NULL && (flags & O_EXCL)) return fail_with(EEXIST);
  if (file == NULL) file = new_file(name);
  if (file == NULL) return fail_with(ENOSPC);
  if (flags & O_TRUNC) file->end = file->bytes;
  for (int index = 0; index < most_open; ++index) {
    if (openings[index].file != NULL) continue;
    openings[index] = (struct Opening){file, flags, 0};
    return first_descriptor + index;
  }
  return fail_with(EMFILE);
}

int __wrap__unlink(const char* name) {
  struct File* const file = file_named(name);
  if (file == NULL) return fail_with(ENOENT);
  // Those who have it open keep it.
  file->name = "";
  return 0;
}

int __real__close(int descriptor);
int __wrap__close(int descriptor) {
  struct Opening* const opening = opening_of(descriptor);
  if (opening == NULL) return __real__close(descriptor);
  opening->file = NULL;
  return 0;
}

int __real__read(int descriptor, char* buffer, size_t size);
int __wrap__read(int descriptor, char* buffer, size_t size) {
  struct Opening* const opening = opening_of(descriptor);
  if (opening == NULL) return __real__read(descriptor, buffer, size);
  if ((opening->flags & O_ACCMODE) == O_WRONLY) return fail_with(EBADF);
  const off_t left = size_of(opening->file) - opening->position;
  if (left <= 0) return 0;
  const int count = (int)(size < (size_t)left ? size : (size_t)left);
  memcpy(buffer, opening->file->bytes + opening->position, count);
  opening->position += count;
  return count;
}

int __real__write(int descriptor, const char* text, size_t size);
int __wrap__write(int descriptor, const char* text, size_t size) {
  struct Opening* const opening = opening_of(descriptor);
  if (opening == NULL) return __real__write(descriptor, text, size);
  if ((opening->flags & O_ACCMODE) == O_RDONLY) return fail_with(EBADF);
  struct File* const file = opening->file;
  const off_t old_size = size_of(file);
  if (opening->flags & O_APPEND) opening->position = old_size;
  const off_t reach = opening->position + (off_t)size;
  const off_t new_size = reach > old_size ? reach : old_size;
  char* const copy = realloc(file->copy, new_size + 1);
  if (copy == NULL) return fail_with(ENOSPC);
  if (file->copy == NULL && old_size != 0) memcpy(copy, file->bytes, old_size);
  memset(copy + old_size, 0, new_size - old_size);
  memcpy(copy + opening->position, text, size);
  *file = (struct File){file->name, copy, copy + new_size, copy};
  opening->position = reach;
  return (int)size;
}

off_t __real__lseek(int descriptor, off_t offset, int origin);
off_t __wrap__lseek(int descriptor, off_t offset, int origin) {
  struct Opening* const opening = opening_of(descriptor);
  if (opening == NULL) return __real__lseek(descriptor, offset, origin);
  if (origin == SEEK_CUR) offset += opening->position;
  if (origin == SEEK_END) offset += size_of(opening->file);
  if (offset < 0) return fail_with(EINVAL);
  opening->position = offset;
  return offset;
}

int __real__fstat(int descriptor, struct stat* status);
int __wrap__fstat(int descriptor, struct stat* status) {
  const struct Opening* const opening = opening_of(descriptor);
  if (opening == NULL) return __real__fstat(descriptor, status);
  *status = (struct stat){.st_mode = S_IFREG, .st_size = size_of(opening->file)};
  return 0;
}
