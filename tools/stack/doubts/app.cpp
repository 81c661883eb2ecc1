// Tasks that look much like those that need no rule, and whose verdict differs.
#include "app.h"

#include <t_services.h>

#include <cstdint>
#include <map>
#include <ostream>

namespace {

struct Folder {  // NOLINT(misc-no-recursion)
  std::map<int, Folder> children;
};

struct Farewell {
  ~Farewell() {
    volatile char bytes[600];
    for (volatile char& byte : bytes) byte = 0;
  }
  int uses = 0;
};

thread_local Farewell farewell;
volatile std::uintptr_t routine_in_rom = 0x1234;
std::ostream* volatile streams[2];

}  // namespace

void grow_forest() {
  Folder root;
  root.children[1].children[2];
}

void tie_streams() {
  streams[0]->tie(streams[1]);
  streams[0]->flush();
}

void jump_to_number() { reinterpret_cast<void (*)()>(routine_in_rom)(); }

void end_with_destructor() { ++farewell.uses; }

void never_return() {
  for (;;) slp_tsk();
}
