#include "configurator/syntax.h"

#include <array>

namespace hinoki::configurator {

std::string_view noun(Kind kind) {
  static constexpr auto nouns = std::to_array<std::string_view>(
      {"task", "semaphore", "event flag", "data queue", "mailbox", "fixed pool", "mutex",
       "message buffer", "variable pool", "cyclic handler", "alarm handler", "interrupt handler",
       "direct interrupt handler", "interrupt service routine", "CPU exception handler",
       "task exception routine", "initialisation routine", "termination routine", "thread pool"});
  return nouns.at(static_cast<std::size_t>(kind));
}

std::string Syntax::form() const {
  std::string text = std::string(keyword) + '(';
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    if (i > 0) text += ", ";
    if (i == before_braces) text += '{';
    text += parameters[i].name;
  }
  return text + "});";
}

std::span<const Syntax> all_syntax() {
  constexpr Parameter id{"id", Role::id};
  constexpr Parameter task_id{"tskid", Role::id};
  constexpr Parameter inhno{"inhno", Role::number};
  constexpr Parameter atr{"atr", Role::attributes};
  constexpr Parameter exinf{"exinf"};
  constexpr Parameter call{"CALL", Role::call};
  constexpr Parameter null{"NULL", Role::memory};
  constexpr Role function = Role::function;
  // clang-format off
  static const std::vector<Syntax> statements = {
    {"CRE_TSK", Kind::task, 1,
     {id, atr, exinf, {"task", function}, {"itskpri"}, {"stksz"}, null}, "TA_HLNG | TA_ACT"},
    {"CRE_SEM", Kind::semaphore, 1, {id, atr, {"isemcnt"}, {"maxsem"}}, "TA_TFIFO | TA_TPRI"},
    {"CRE_FLG", Kind::event_flag, 1, {id, atr, {"iflgptn"}},
     "TA_TFIFO | TA_TPRI | TA_WSGL | TA_WMUL | TA_CLR"},
    {"CRE_DTQ", Kind::data_queue, 1, {id, atr, {"dtqcnt"}, null}, "TA_TFIFO | TA_TPRI"},
    {"CRE_MBX", Kind::mailbox, 1, {id, atr, {"maxmpri"}, null},
     "TA_TFIFO | TA_TPRI | TA_MFIFO | TA_MPRI"},
    {"CRE_MPF", Kind::fixed_pool, 1, {id, atr, {"blkcnt"}, {"blksz"}, null}, "TA_TFIFO | TA_TPRI"},
    {"CRE_MTX", Kind::mutex, 1, {id, atr, {"ceilpri"}},
     "TA_TFIFO | TA_TPRI | TA_INHERIT | TA_CEILING"},
    {"CRE_MBF", Kind::message_buffer, 1, {id, atr, {"maxmsz"}, {"mbfsz"}, null},
     "TA_TFIFO | TA_TPRI"},
    {"CRE_MPL", Kind::variable_pool, 1, {id, atr, {"mplsz"}, null}, "TA_TFIFO | TA_TPRI"},
    {"CRE_CYC", Kind::cyclic, 1, {id, atr, exinf, {"cychdr", function}, {"cyctim"}, {"cycphs"}},
     "TA_HLNG | TA_STA | TA_PHS"},
    {"CRE_ALM", Kind::alarm, 1, {id, atr, exinf, {"almhdr", function}}},
    {"DEF_TEX", Kind::exception_routine, 1, {task_id, atr, {"texrtn", function}}},
    {"DEF_INH", Kind::interrupt, 1, {inhno, atr, {"inthdr", function}}},
    {"VDEF_VEC", Kind::direct_interrupt, 1, {inhno, atr, {"inthdr", function}}},
    {"DEF_EXC", Kind::cpu_exception, 1, {{"excno", Role::number}, atr, {"exchdr", function}}},
    {"ATT_ISR", Kind::service_routine, 0, {atr, exinf, {"intno", Role::number}, {"isr", function}}},
    {"ATT_INI", Kind::init_routine, 0, {atr, exinf, {"inirtn", function}}},
    {"VATT_TER", Kind::termination_routine, 0, {atr, exinf, {"terrtn", function}}},
    {"CXX_TSK", Kind::task, 1, {id, atr, call, {"itskpri"}, {"stksz"}}, "TA_HLNG | TA_ACT"},
    {"CXX_CYC", Kind::cyclic, 1, {id, atr, call, {"cyctim"}, {"cycphs"}},
     "TA_HLNG | TA_STA | TA_PHS"},
    {"CXX_ALM", Kind::alarm, 1, {id, atr, call}},
    {"CXX_INH", Kind::interrupt, 1, {inhno, atr, call}},
    {"CXX_TEX", Kind::exception_routine, 1, {task_id, atr, call}},
    {"CXX_INI", Kind::init_routine, 0, {atr, call}},
    {"CXX_TER", Kind::termination_routine, 0, {atr, call}},
    {"CXX_THREADS", Kind::thread_pool, 0, {{"count"}, {"itskpri"}, {"stksz"}}},
  };
  // clang-format on
  return statements;
}

const Syntax* find_syntax(std::string_view keyword) {
  for (const Syntax& syntax : all_syntax()) {
    if (syntax.keyword == keyword) return &syntax;
  }
  return nullptr;
}

const ForeignStatement* find_foreign_statement(std::string_view keyword) {
  struct Entry {
    std::string_view keyword;  // a prefix if it ends in `_`
    ForeignStatement statement;
  };
  constexpr std::string_view asp = "TOPPERS/ASP and ASP3";
  constexpr std::string_view dynamic = "TOPPERS/FI4, and of ASP and ASP3 with their extensions";
  constexpr std::string_view protecting = "TOPPERS/ASP's relatives FMP and HRP";
  constexpr std::string_view itron = "TOPPERS/FI4 and other kernels with the full uITRON 4.0 set";
  constexpr std::string_view one_core = "remove it: there is one processor and no protection";
  constexpr std::string_view system_stack = "set system_stack_size in hinoki.toml instead";
  constexpr std::string_view no_counterpart = "remove it: it has no counterpart here";
  constexpr std::string_view derived =
      "remove it: limits and memory follow from the objects that this file creates";
  static constexpr auto entries = std::to_array<Entry>({
      {"CFG_INT", {asp, "enable the interrupt and set its level in an ATT_INI routine"}},
      {"CRE_PDQ", {asp, "use a mailbox with TA_MPRI (CRE_MBX), or a data queue (CRE_DTQ)"}},
      {"ATT_TER", {asp, "write VATT_TER, which takes the same parameters"}},
      {"CRE_ISR", {"TOPPERS/ASP3", "write ATT_ISR({atr, exinf, intno, isr});"}},
      {"DEF_ICS", {asp, system_stack}},
      {"DEF_OVR", {dynamic, no_counterpart}},
      {"DEF_KMM", {asp, derived}},
      {"DEF_MPK", {asp, derived}},
      {"AID_", {dynamic, "create every object in this file: there is no creation at run time"}},
      {"CRE_SPN", {protecting, one_core}},
      {"CLASS", {protecting, one_core}},
      {"DOMAIN", {protecting, one_core}},
      {"KERNEL_DOMAIN", {protecting, one_core}},
      {"ATT_MOD", {protecting, one_core}},
      {"ATT_MEM", {protecting, one_core}},
      {"ATT_SEC", {protecting, one_core}},
      {"ATT_REG", {protecting, one_core}},
      {"SAC_", {protecting, one_core}},
      {"HOS_INT_STK", {"HOS", system_stack}},
      {"HOS_INT_SP", {"HOS", system_stack}},
      {"HOS_TIM_TIC", {"HOS", "remove it: the tick is 1 ms and comes from timer.cfg"}},
      {"HOS_", {"HOS", derived}},
      {"KERNEL_INT_STK", {"HOS", system_stack}},
      {"KERNEL_SYS_STK", {"HOS", system_stack}},
      {"KERNEL_", {"HOS", derived}},
      {"CRE_POR", {itron, "there are no rendezvous ports; use a message buffer (CRE_MBF)"}},
      {"DEF_SVC", {itron, "there are no extended service calls; call the function directly"}},
  });
  for (const Entry& entry : entries) {
    if (entry.keyword.ends_with('_') ? keyword.starts_with(entry.keyword)
                                     : keyword == entry.keyword) {
      return &entry.statement;
    }
  }
  return nullptr;
}

}  // namespace hinoki::configurator
