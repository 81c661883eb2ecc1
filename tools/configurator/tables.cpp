#include "configurator/tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "configurator/checks.h"
#include "configurator/handlers.h"
#include "configurator/id_files.h"
#include "configurator/pattern.h"
#include "configurator/source_writer.h"

namespace hinoki::configurator {
namespace {

// The IDs come after our own headers, since an object may have any name.
constexpr std::string_view prologue = R"(// Generated from the application's .cfg file.
#define HINOKI_CONFIGURING
#include <kernel/tables.h>
#include <t_config.h>

#include "kernel_id.h"

#define HINOKI_LARGEST_AREA 0x10000000
#define HINOKI_QUOTE(text) #text
#define HINOKI_TEXT(macro) HINOKI_QUOTE(macro)
)";

// A size such as 65536 * 65536 must not pass for what is left of it.
constexpr std::string_view overflow_errors = R"(
#pragma GCC diagnostic error "-Woverflow"
#pragma GCC diagnostic error "-Wshift-count-overflow"
#pragma GCC diagnostic error "-Wshift-overflow"
)";

// JSP casts whatever it is given, and applications rely on that.
constexpr std::string_view c_warnings = R"(
#pragma GCC diagnostic ignored "-Wcast-function-type"
#pragma GCC diagnostic ignored "-Wint-to-pointer-cast"
#pragma GCC diagnostic ignored "-Wint-in-bool-context"
#pragma GCC diagnostic ignored "-Wredundant-decls"
#pragma GCC diagnostic ignored "-Wstrict-prototypes"
#pragma GCC diagnostic ignored "-Wtype-limits"
#pragma GCC diagnostic ignored "-Wunused-variable"
)";

// A CALL that does nothing is a mistake.
constexpr std::string_view cxx_warnings = R"(
#pragma GCC diagnostic error "-Waddress"
#pragma GCC diagnostic error "-Wunused-value"
#pragma GCC diagnostic ignored "-Wtype-limits"
)";

struct Table {
  Kind kind;
  std::string_view type;
  std::string_view name;
  std::string_view row;
  std::string_view memory{};
};

constexpr auto plain_tables = std::to_array<Table>({
    {Kind::semaphore, "HinokiSemaphoreConfig", "semaphore",
     "{(ATR)$atr, (UINT)$isemcnt, (UINT)$maxsem},"},
    {Kind::event_flag, "HinokiEventFlagConfig", "event_flag", "{(ATR)$atr, (FLGPTN)$iflgptn},"},
    {Kind::data_queue, "HinokiDataQueueConfig", "data_queue",
     "{(ATR)$atr, (UINT)$dtqcnt, $dtqcnt == 0 ? 0 : hinoki_items_$id},",
     "static VP_INT hinoki_items_$id[$wrong || $dtqcnt == 0 ? 1 : (SIZE)$dtqcnt];"},
    {Kind::mailbox, "HinokiMailboxConfig", "mailbox",
     "{(ATR)$atr, (PRI)$maxmpri, hinoki_tails_$id},",
     "static T_MSG* hinoki_tails_$id[$wrong ? 1 : TSZ_MPRIHD($maxmpri) / sizeof(T_MSG*)];"},
    {Kind::fixed_pool, "HinokiFixedPoolConfig", "fixed_pool",
     "{(ATR)$atr, (UINT)$blkcnt, TROUND_VP((UINT)$blksz), hinoki_blocks_$id},",
     "static char hinoki_blocks_$id[$wrong ? 1 : TSZ_MPF((UINT)$blkcnt, (UINT)$blksz)] "
     "HINOKI_ALIGNED;"},
    {Kind::mutex, "HinokiMutexConfig", "mutex", "{(ATR)$atr, (PRI)$ceilpri},"},
    {Kind::message_buffer, "HinokiMessageBufferConfig", "message_buffer",
     "{(ATR)$atr, (UINT)$maxmsz, TROUND_VP((SIZE)$mbfsz), $mbfsz == 0 ? 0 : hinoki_messages_$id},",
     "static char hinoki_messages_$id[$wrong || $mbfsz == 0 ? 1 : TROUND_VP((SIZE)$mbfsz)] "
     "HINOKI_ALIGNED;"},
    {Kind::variable_pool, "HinokiVariablePoolConfig", "variable_pool",
     "{(ATR)$atr, ((SIZE)$mplsz + 7) / 8 * 8, hinoki_pool_$id},",
     "static char hinoki_pool_$id[$wrong ? 8 : ((SIZE)$mplsz + 7) / 8 * 8] "
     "__attribute__((aligned(8)));"},
    {Kind::alarm, "HinokiAlarmConfig", "alarm", "{(void (*)(VP_INT))$entry, (VP_INT)$exinf},"},
});

// C++ gives a constant external linkage only if it has been declared so.
constexpr std::string_view task_declaration =
    "extern const struct HinokiTaskConfig hinoki_task_$id;";
constexpr std::string_view cyclic_declaration =
    "extern const struct HinokiCyclicConfig hinoki_cyclic_$id;";

void write_task(const Statement& task, const std::string& wrong, std::string_view start,
                SourceWriter& writer) {
  writer.at({task.place.file, task.place.line},
            fill("HINOKI_DEFINE_STACK($id, $wrong ? 8 : $stksz);", task, Fill::code, wrong));
  writer.at({task.place.file, task.place.line},
            fill("const struct HinokiTaskConfig hinoki_task_$id = {", task, Fill::code) +
                std::string(start) +
                fill(", hinoki_stack_$id, hinoki_stack_$id + sizeof hinoki_stack_$id, "
                     "(PRI)$itskpri, (ATR)$atr};",
                     task, Fill::code));
}

// Checks a statement and defines what is its alone, in the language that it is written in.
void write_statement(const Statement& statement, SourceWriter& writer) {
  const std::string wrong = write_checks(statement, writer);
  const Place line{statement.place.file, statement.place.line};
  const bool cxx = writer.language() == Language::cxx;
  if (statement.kind() == Kind::task) {
    if (cxx) writer.at(line, fill(task_declaration, statement, Fill::code));
    write_task(statement, wrong,
               fill("(void (*)(VP_INT))$entry, (VP_INT)$exinf", statement, Fill::placed_code),
               writer);
  } else if (statement.kind() == Kind::cyclic) {
    if (cxx) writer.at(line, fill(cyclic_declaration, statement, Fill::code));
    writer.at(line,
              fill("const struct HinokiCyclicConfig hinoki_cyclic_$id = {(void (*)(VP_INT))$entry, "
                   "(VP_INT)$exinf, (ATR)$atr, (RELTIM)$cyctim, (RELTIM)$cycphs};",
                   statement, Fill::placed_code));
  }
  for (const Table& table : plain_tables) {
    if (table.kind == statement.kind() && !table.memory.empty()) {
      writer.at(line, fill(table.memory, statement, Fill::code, wrong));
    }
  }
}

void write_thread_pools(const Model& model, SourceWriter& writer) {
  int number = 0;
  for (const Statement* const pool : model.all(Kind::thread_pool)) {
    const std::string wrong = write_checks(*pool, writer);
    Statement thread = *pool;
    for (int i = 0; i < pool->thread_count(); ++i, ++thread.id) {
      writer.own(fill(task_declaration, thread, Fill::code));
      write_task(thread, wrong, fmt::format("hinoki_thread_main, (VP_INT){}", number++), writer);
    }
  }
}

void write_plain_table(const Model& model, const Table& table, SourceWriter& writer) {
  const std::vector<const Statement*> objects = model.by_id(table.kind);
  if (objects.empty()) return;
  writer.own(fmt::format("const struct {} hinoki_{}_configs[] = {{", table.type, table.name));
  for (const Statement* const object : objects) {
    writer.at(object->place,
              fill(table.row, *object, table.kind == Kind::alarm ? Fill::placed_code : Fill::code));
  }
  writer.own("};");
}

void write_pointer_table(std::string_view type, std::string_view name, std::size_t count,
                         SourceWriter& writer) {
  if (count == 0) return;
  std::string pointers;
  for (std::size_t id = 1; id <= count; ++id) {
    writer.own(fmt::format("extern const struct {} hinoki_{}_{};", type, name, id));
    pointers += fmt::format("  &hinoki_{}_{},\n", name, id);
  }
  writer.own(
      fmt::format("const struct {}* const hinoki_{}_configs[] = {{\n{}}};", type, name, pointers));
}

void write_task_tables(const Model& model, SourceWriter& writer) {
  const std::vector<std::string> names = task_names(model);
  write_pointer_table("HinokiTaskConfig", "task", names.size(), writer);

  writer.own("const char* const hinoki_task_names[] = {");
  for (const std::string& name : names) writer.own("  \"" + name + "\",");
  writer.own("};\nconst UH hinoki_task_order[] = {");
  const std::vector<const Statement*> tasks = model.all(Kind::task);
  for (std::size_t i = 0; i < names.size(); ++i) {
    writer.own(fmt::format("  {},", i < tasks.size() ? tasks[i]->id : static_cast<int>(i) + 1));
  }
  writer.own("};");

  const std::vector<const Statement*> routines = model.all(Kind::exception_routine);
  if (routines.empty()) return;
  writer.own(fmt::format(
      "const struct HinokiExceptionRoutineConfig hinoki_exception_routine_configs[{}] = {{",
      names.size()));
  for (const Statement* const routine : routines) {
    writer.at(routine->place,
              fill("[$id - 1] = {(void (*)(TEXPTN, VP_INT))$entry},", *routine, Fill::code));
  }
  writer.own("};");
}

void write_routine_runner(std::string_view name, const std::vector<const Statement*>& routines,
                          SourceWriter& writer) {
  writer.own(fmt::format("void {}(void) {{", name));
  for (const Statement* const routine : routines) {
    writer.at(routine->place,
              fill("((void (*)(VP_INT))$entry)((VP_INT)$exinf);", *routine, Fill::placed_code));
  }
  writer.own("}");
}

// The C++ file reads a header that both statements name as C++.
void write_includes(const Model& model, bool cxx, SourceWriter& writer) {
  std::set<std::string_view> done;
  for (const Include& include : model.includes) {
    if (include.cxx && !cxx && writer.language() == Language::cxx) done.insert(include.header);
  }
  for (const Include& include : model.includes) {
    if (include.cxx != cxx || !done.insert(include.header).second) continue;
    constexpr std::string_view directive = "#include";
    Place place = include.place;
    place.column = std::max(place.column - static_cast<int>(directive.size()), 1);
    writer.at(place, std::string(directive) + include.header);
  }
}

std::string call_signature(const Statement& statement) {
  std::string_view parameters = "VP_INT hinoki_exinf __attribute__((unused))";
  if (statement.kind() == Kind::interrupt) parameters = "void";
  const bool has_pattern = statement.kind() == Kind::exception_routine;
  return fmt::format("void {}({}{})", call_name(statement),
                     has_pattern ? "TEXPTN pattern __attribute__((unused)), " : "", parameters);
}

// Whether a CALL is a name such as `blink`, `sensor.run` or `blink<3>`, or a lambda.
bool is_callable_itself(const Expression& call) {
  const Token& last = call.tokens.back();
  if (last.is('>') || (last.is('}') && call.tokens.front().is('['))) return true;
  return last.kind == TokenKind::identifier &&
         std::all_of(call.tokens.begin(), call.tokens.end(),
                     [](const Token& token) {
                       return token.kind != TokenKind::punctuation ||
                              std::string_view("&:.->[]()").find(token.text) !=
                                  std::string_view::npos;
                     }) &&
         !call.tokens.front().is('-') && call.tokens.front().text != "throw" &&
         call.tokens.front().text != "delete";
}

void write_call(const Statement& statement, const Expression& call, SourceWriter& writer) {
  std::string body = SourceWriter::placed(call);
  if (is_callable_itself(call.bare())) {
    body += statement.kind() == Kind::exception_routine ? "(pattern)" : "()";
  }
  writer.at(statement.place, fmt::format("{} {{ {}; }}", call_signature(statement), body));
}

const Statement* first_cxx_statement(const Model& model) {
  const auto found = std::find_if(model.statements.begin(), model.statements.end(),
                                  [](const Statement& one) { return one.syntax->is_cxx(); });
  return found == model.statements.end() ? nullptr : &*found;
}

}  // namespace

std::string c_source(const Model& model, const std::string& path) {
  SourceWriter writer(Language::c, path);
  writer.own(prologue);
  write_includes(model, false, writer);
  writer.own(c_warnings);
  writer.own(overflow_errors);
  declare_handlers(model, writer);
  if (const Statement* const first = first_cxx_statement(model)) {
    writer.require(first->place, "HINOKI_CXX",
                   "this statement needs the C++ runtime; add a C++ source file, or #include the "
                   "stock file cxxrt.cfg");
  }
  for (const Statement& statement : model.statements) {
    if (is_object(statement.kind())) write_name_check(statement, writer);
    if (!statement.syntax->is_cxx()) write_statement(statement, writer);
    if (statement.find(Role::call) != nullptr) writer.own(call_signature(statement) + ';');
  }
  write_task_tables(model, writer);
  write_pointer_table("HinokiCyclicConfig", "cyclic", model.all(Kind::cyclic).size(), writer);
  for (const Table& table : plain_tables) write_plain_table(model, table, writer);

  write_routine_runner("hinoki_run_init_routines", model.all(Kind::init_routine), writer);
  std::vector<const Statement*> terminations = model.all(Kind::termination_routine);
  std::reverse(terminations.begin(), terminations.end());
  write_routine_runner("hinoki_run_termination_routines", terminations, writer);
  write_handlers(model, writer);
  return writer.finish();
}

std::string cxx_source(const Model& model, const std::string& path) {
  // An old application's C headers need not be valid C++.
  if (first_cxx_statement(model) == nullptr) return "// The .cfg file has no C++ statement.\n";
  SourceWriter writer(Language::cxx, path);
  writer.own(prologue);
  writer.own("extern \"C\" {");
  write_includes(model, false, writer);
  writer.own("}");
  write_includes(model, true, writer);
  writer.own(cxx_warnings);
  writer.own(overflow_errors);
  writer.own("extern \"C\" {");
  for (const Statement& statement : model.statements) {
    if (const Expression* const call = statement.find(Role::call)) {
      write_call(statement, *call, writer);
      write_statement(statement, writer);
    }
  }
  write_thread_pools(model, writer);
  writer.own("}");
  return writer.finish();
}

}  // namespace hinoki::configurator
