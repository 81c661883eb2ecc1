#include "configurator/id_files.h"

#include <fmt/core.h>

#include <array>
#include <set>

#include <nlohmann/json.hpp>

#include "support/json.h"
#include "support/text.h"

namespace hinoki::configurator {
namespace {

struct ObjectKind {
  Kind kind;
  std::string_view key;
  std::string_view macro;
};

constexpr auto object_kinds = std::to_array<ObjectKind>({
    {Kind::task, "task", "TASK"},
    {Kind::semaphore, "semaphore", "SEMAPHORE"},
    {Kind::event_flag, "event_flag", "EVENT_FLAG"},
    {Kind::data_queue, "data_queue", "DATA_QUEUE"},
    {Kind::mailbox, "mailbox", "MAILBOX"},
    {Kind::fixed_pool, "fixed_pool", "FIXED_POOL"},
    {Kind::mutex, "mutex", "MUTEX"},
    {Kind::message_buffer, "message_buffer", "MESSAGE_BUFFER"},
    {Kind::variable_pool, "variable_pool", "VARIABLE_POOL"},
    {Kind::cyclic, "cyclic", "CYCLIC"},
    {Kind::alarm, "alarm", "ALARM"},
});

std::vector<std::string> object_names(const Model& model, Kind kind) {
  std::vector<std::string> names;
  for (const Statement* const object : model.by_id(kind)) names.push_back(object->name());
  if (kind != Kind::task) return names;
  int thread = 0;
  for (const Statement* const pool : model.all(Kind::thread_pool)) {
    for (int i = 0; i < pool->thread_count(); ++i)
      names.push_back(fmt::format("THREAD_{}", ++thread));
  }
  return names;
}

}  // namespace

std::vector<std::string> task_names(const Model& model) { return object_names(model, Kind::task); }

std::string kernel_id_header(const Model& model) {
  std::string text = "#ifndef KERNEL_ID_H\n#define KERNEL_ID_H\n\n";
  std::set<std::string_view> defined;
  for (const ObjectKind& objects : object_kinds) {
    for (const Statement* const object : model.by_id(objects.kind)) {
      const std::string_view name = object->arguments[0].identifier();
      if (!name.empty() && defined.insert(name).second) {
        text += fmt::format("#define {} {}\n", name, object->id);
      }
    }
  }
  return text + "\n#endif\n";
}

std::string counts_header(const Model& model) {
  const auto count = [&](Kind kind) { return model.all(kind).size(); };
  std::string text = "#pragma once\n\n";
  const auto define = [&](std::string_view what, std::size_t value) {
    text += fmt::format("#define HINOKI_{}_COUNT {}\n", what, value);
  };
  const std::size_t threads = task_names(model).size() - count(Kind::task);
  for (const ObjectKind& objects : object_kinds) {
    define(objects.macro, count(objects.kind) + (objects.kind == Kind::task ? threads : 0));
  }
  define("EXCEPTION_ROUTINE", count(Kind::exception_routine));
  define("INTERRUPT", count(Kind::interrupt) + count(Kind::service_routine));
  define("DIRECT_INTERRUPT", count(Kind::direct_interrupt));
  define("CPU_EXCEPTION", count(Kind::cpu_exception));
  define("THREAD", threads);
  return text + fmt::format("#define HINOKI_FIRST_THREAD_ID {}\n", count(Kind::task) + 1);
}

std::string objects_json(const Model& model) {
  std::vector<std::string> rows;
  for (const ObjectKind& objects : object_kinds) {
    int id = 0;
    for (const std::string& name : object_names(model, objects.kind)) {
      rows.push_back("  " +
                     spaced_json_text({{"kind", objects.key}, {"id", ++id}, {"name", name}}));
    }
  }
  return "[\n" + join(rows, ",\n") + "\n]\n";
}

}  // namespace hinoki::configurator
