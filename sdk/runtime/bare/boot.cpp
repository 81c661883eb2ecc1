// Start and end of an app with no kernel. Interrupts stay masked throughout.
#include <hinoki/board.h>
#include <hinoki/fault.h>

#include "runtime/c_name.h"
#include "runtime/static_storage.h"

extern "C" {

// C++ may not call main by its name.
int hinoki_application_main(int count, char** arguments) HINOKI_C_NAME("main");
void hinoki_install_vectors();

[[noreturn, gnu::weak]] void _exit(int status) {
  hinoki_board_drain();
  hinoki_halt(status);
}

[[noreturn, gnu::weak]] void exit(int status) { _exit(status); }

// The program never ends in a way that needs destructors.
[[gnu::weak]] int __cxa_atexit(void (*)(void*), void*, void*) { return 0; }

[[noreturn, gnu::cold]] void hinoki_boot() {
  hinoki::runtime::initialize_memory();
  hinoki_board_initialize();
#ifdef __sh__
  hinoki_install_vectors();
#endif
  hinoki::runtime::run_constructors();
  char* no_arguments = nullptr;
  _exit(hinoki_application_main(0, &no_arguments));
}
}
