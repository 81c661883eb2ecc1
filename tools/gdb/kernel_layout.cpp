#include "gdb/kernel_layout.h"

#include "support/error.h"
#include "support/files.h"
#include "support/json.h"

namespace hinoki::gdb {
namespace {

std::uint32_t address_of(const image::ElfFile& elf, std::string_view name) {
  const image::Symbol* const symbol = elf.find_symbol(name);
  return symbol != nullptr ? symbol->address : 0;
}

const image::Symbol* find_cxx_variable(const image::ElfFile& elf, const std::string& name) {
  for (const image::Symbol& symbol : elf.symbols()) {
    if (symbol.is_function) continue;
    const std::string plain = image::demangle(symbol.name.substr(0, symbol.name.find('.')));
    if (plain == "hinoki::kernel::" + name ||
        plain == "hinoki::kernel::(anonymous namespace)::" + name) {
      return &symbol;
    }
  }
  return nullptr;
}

KernelLayout::Stack extent_of(const image::Symbol* symbol) {
  if (symbol == nullptr) return {};
  return {symbol->address, symbol->address + symbol->size};
}

}  // namespace

std::optional<KernelLayout> KernelLayout::of(const image::ElfFile& elf) {
  const image::Symbol* const kernel = elf.find_symbol("hinoki_kernel");
  const image::Symbol* const blocks = elf.find_symbol("hinoki_tasks");
  const auto kernel_type = image::find_structure(elf, "hinoki::kernel::Kernel");
  const auto task_type = image::find_structure(elf, "hinoki::kernel::Task");
  const auto switch_frame = image::find_structure(elf, "hinoki::port::SwitchFrame");
  if (!kernel || !blocks || !kernel_type || !task_type || !switch_frame) return std::nullopt;
  const auto status = image::find_structure(elf, "hinoki::kernel::Status");
  const auto context_bit = image::find_structure(elf, "hinoki::kernel::ContextBit");
  if (!status || !context_bit || !task_type->offsets.contains("queue")) return std::nullopt;

  KernelLayout layout;
  layout.system_stack = {address_of(elf, "hinoki_system_stack"),
                         address_of(elf, "hinoki_system_stack_top")};
  layout.running_address = kernel->address + kernel_type->offsets.at("running");
  layout.context_address = kernel->address + kernel_type->offsets.at("context");
  layout.task_start = address_of(elf, "hinoki_task_start");
  layout.switch_frame_size = switch_frame->size;
  layout.task_type = *task_type;
  layout.statuses = status->enumerators;
  layout.context_bits = context_bit->enumerators;
  layout.read_objects(elf);
  const std::size_t idle = blocks->size / task_type->size - 1;
  for (std::uint32_t index = 0; index <= idle; ++index) {
    layout.tasks.push_back(
        {index == idle ? "idle" : layout.task_name(elf, index),
         blocks->address + index * task_type->size,
         extent_of(index == idle ? find_cxx_variable(elf, "hinoki_stack_idle")
                                 : elf.find_symbol(fmt::format("hinoki_stack_{}", index + 1)))});
  }
  return layout;
}

void KernelLayout::read_objects(const image::ElfFile& elf) {
  const fs::path file = elf.path().parent_path() / "gen/objects.json";
  if (!exists(file)) return;
  for (const auto& record : parse_json_records(read_file(file))) {
    objects_[record.at("kind")].names.push_back(record.at("name"));
  }
  for (auto& [kind, table] : objects_) {
    if (const image::Symbol* symbol =
            find_cxx_variable(elf, kind + (kind.ends_with('x') ? "es" : "s"))) {
      table.address = symbol->address;
      table.size = symbol->size;
    }
  }
}

std::string KernelLayout::task_name(const image::ElfFile& elf, std::size_t index) {
  if (const auto& names = objects_["task"].names; index < names.size()) return names[index];
  const std::uint32_t table = address_of(elf, "hinoki_task_names");
  if (table == 0) return fmt::format("task {}", index + 1);
  return elf.string_at(elf.word_at(table + 4 * index).value_or(0));
}

std::optional<std::string> KernelLayout::object_at(const std::string& kind,
                                                   std::uint32_t address) const {
  if (!objects_.contains(kind)) return std::nullopt;
  const ObjectTable& table = objects_.at(kind);
  const std::uint32_t offset = address - table.address;
  if (offset >= table.size) return std::nullopt;
  return table.names.at(offset * table.names.size() / table.size);
}

}  // namespace hinoki::gdb
