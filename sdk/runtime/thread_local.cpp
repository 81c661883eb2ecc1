// Each context has a block with its copy of every thread-local variable. A task fills its block
// with the initial values when it first needs one in each activation.

#include <hinoki/report.h>
#include <string.h>

#include "c_name.h"
#include "context.h"
#include "heap_region.h"
#include "task_end.h"

namespace hinoki::runtime {
namespace {

struct BlockLayout {
  size_t size;
  size_t alignment;
};

char* first_block;
size_t block_stride;
char* filled_blocks[context_count];

size_t align_up(size_t size, size_t alignment) { return (size + alignment - 1) & ~(alignment - 1); }

void* take_memory(size_t size, size_t alignment) {
  void* const memory = set_aside(size, alignment);
  if (memory == nullptr) hinoki_report("the tasks' thread_local variables do not fit in RAM");
  return memory;
}

}  // namespace

#ifdef __ARM_EABI__

// The linker has gathered the variables.
extern "C" const char hinoki_tls_start[], hinoki_tls_data_size[], hinoki_tls_size[],
    hinoki_tls_alignment[];

namespace {

size_t linker_value(const char* symbol) {
  __asm__("" : "+r"(symbol));  // or GCC assumes that it is not 0
  return reinterpret_cast<size_t>(symbol);
}

BlockLayout lay_out_block() {
  return {linker_value(hinoki_tls_size), linker_value(hinoki_tls_alignment)};
}

void fill_block(char* block) {
  memset(block, 0, linker_value(hinoki_tls_size));
  memcpy(block, hinoki_tls_start, linker_value(hinoki_tls_data_size));
}

}  // namespace

#else

// The compiler describes each variable, and the linker has gathered the descriptions.
struct EmulatedVariable {
  size_t size;
  size_t alignment;
  size_t unused;
  const void* initial_value;  // null for zeros
};

extern "C" const EmulatedVariable hinoki_emutls_start[], hinoki_emutls_end[];

namespace {

// Where each variable lies in a block.
size_t* variable_offsets;

size_t variable_count() { return hinoki_emutls_end - hinoki_emutls_start; }

BlockLayout lay_out_block() {
  BlockLayout layout{0, 1};
  variable_offsets = static_cast<size_t*>(take_memory(variable_count() * sizeof(size_t), 4));
  for (size_t i = 0; i < variable_count(); ++i) {
    const EmulatedVariable& variable = hinoki_emutls_start[i];
    variable_offsets[i] = align_up(layout.size, variable.alignment);
    layout.size = variable_offsets[i] + variable.size;
    if (variable.alignment > layout.alignment) layout.alignment = variable.alignment;
  }
  return layout;
}

void fill_block(char* block) {
  memset(block, 0, block_stride);
  for (size_t i = 0; i < variable_count(); ++i) {
    const EmulatedVariable& variable = hinoki_emutls_start[i];
    if (variable.initial_value == nullptr) continue;
    memcpy(block + variable_offsets[i], variable.initial_value, variable.size);
  }
}

}  // namespace

#endif

namespace {

[[gnu::cold]] void lay_out_blocks() {
  const BlockLayout layout = lay_out_block();
  block_stride = align_up(layout.size, layout.alignment);
  first_block = static_cast<char*>(take_memory(block_stride * context_count, layout.alignment));
}

[[gnu::section(".hinoki.lay_out")]] void (*const lay_out_at_start_up)() = lay_out_blocks;

[[gnu::noinline, gnu::cold]] char* first_use_of_block(unsigned context) {
  // This alone keeps it in the image, so a program without such variables has none of that code.
  __asm__("" ::"r"(&lay_out_at_start_up));
  enrol(EndStep::thread_local_memory,
        [](unsigned task, bool /*terminated*/) { filled_blocks[task] = nullptr; });
  char* const block = first_block + context * block_stride;
  const auto fill = [&] {
    if (filled_blocks[context] == nullptr) fill_block(block);
    return filled_blocks[context] = block;
  };
  // Nested handlers share a block, as a task does with its exception routine.
  if (context == system_context) {
    const InterruptLock lock;
    return fill();
  }
  const RoutineHold hold;
  return fill();
}

char* current_block() {
  const unsigned context = context_index();
  char* const block = filled_blocks[context];
  return block != nullptr ? block : first_use_of_block(context);
}

}  // namespace

#ifdef __ARM_EABI__

// The ABI has two words, which we never use, between the thread pointer and the variables.
extern "C" char* hinoki_thread_pointer() {
  return current_block() - align_up(8, linker_value(hinoki_tls_alignment));
}

// Its callers expect every register but r0 and ip to survive.
extern "C" [[gnu::naked]] void __aeabi_read_tp() {
  __asm__(
      "push {r1, r2, r3, lr}\n"
      "bl hinoki_thread_pointer\n"
      "pop {r1, r2, r3, pc}");
}

#else

void* emulated_address(const EmulatedVariable*) HINOKI_C_NAME("__emutls_get_address");
void* emulated_address(const EmulatedVariable* variable) {
  const size_t index = variable - hinoki_emutls_start;
  if (index >= variable_count()) {
    hinoki_report("a library with thread_local variables was built without -fdata-sections");
  }
  return current_block() + variable_offsets[index];
}

#endif

}  // namespace hinoki::runtime
