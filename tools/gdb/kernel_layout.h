#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "image/structures.h"

namespace hinoki::gdb {

/// Where a program keeps the kernel's state, from its ELF file and the gen/objects.json beside it.
class KernelLayout {
 public:
  struct Stack {
    std::uint32_t bottom = 0;
    std::uint32_t top = 0;

    bool holds(std::uint32_t pointer) const { return pointer > bottom && pointer <= top; }
  };

  struct Task {
    std::string name;
    std::uint32_t control_block;
    Stack stack;
  };

  /// Nothing for a program without the kernel, or without debug information that
  /// describes this release's kernel.
  static std::optional<KernelLayout> of(const image::ElfFile& elf);

  /// The object whose control block holds `address`, among those of a kind such as "semaphore".
  std::optional<std::string> object_at(const std::string& kind, std::uint32_t address) const;

  /// By ID - 1. The idle task is the last.
  std::vector<Task> tasks;
  Stack system_stack;
  std::uint32_t running_address = 0;
  std::uint32_t context_address = 0;
  std::uint32_t task_start = 0;
  std::uint32_t switch_frame_size = 0;
  image::Structure task_type;
  /// The kernel's Status and ContextBit, by their names in its sources.
  std::map<std::string, std::uint32_t> statuses;
  std::map<std::string, std::uint32_t> context_bits;

 private:
  struct ObjectTable {
    std::uint32_t address = 0;
    std::uint32_t size = 0;
    std::vector<std::string> names;
  };

  void read_objects(const image::ElfFile& elf);
  std::string task_name(const image::ElfFile& elf, std::size_t index);

  std::map<std::string, ObjectTable> objects_;
};

}  // namespace hinoki::gdb
