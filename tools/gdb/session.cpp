#include "gdb/session.h"

#include "gdb/server.h"
#include "gdb/thread_locals.h"
#include "support/json.h"
#include "support/process.h"
#include "support/signals.h"
#include "support/status.h"

namespace hinoki::gdb {
namespace {

constexpr std::string_view setup_script = R"(# Written by `hinoki debug`.
set remotetimeout 600
set trust-readonly-sections on
set mem inaccessible-by-default off
set print thread-events off
set print entry-values if-needed
set can-use-hw-watchpoints {:d}

# These two may restart the program, which GDB would not notice.
define hookpost-monitor
  python gdb.execute("maintenance flush register-cache", to_string=True)
end
define hookpost-load
  monitor restart
  python [each.switch() for each in gdb.selected_inferior().threads() if each.details == "running"]
end

python
{}
add_printers({}, {})
InfoDevice({})
end
)";

void announce(const link::Listener& listener) {
  // Editors wait for this line, so it ignores --quiet.
  fmt::print(stderr, "Listening for GDB on localhost:{}\n", listener.port());
}

// Then GDB's standard output is a protocol, which the console's text would break.
bool selects_interpreter(const std::vector<std::string>& arguments) {
  return std::ranges::any_of(arguments, [](const std::string& word) {
    return word == "-i" || word.starts_with("-i=") || word.starts_with("-interpreter") ||
           word.starts_with("--interpreter");
  });
}

runner::Console output_only() {
  return {.output = runner::write_standard_output,
          .diagnostics = [](std::string_view text) { fmt::print(stderr, "{}", text); }};
}

void serve_attached(const builder::Result& program, Attachment& attachment,
                    std::unique_ptr<link::Stream> link, const runner::Console& console) {
  link::Connection connection(std::move(link));
  runner::Target& target = attachment.target();
  const Ending ending = serve(connection, target, {program.elf}, console, [&] {
    attachment.check();
    // From a terminal, Ctrl-C reaches GDB too. From another program it may reach only us.
    return take_noted_interrupt();
  });
  if (ending.parting != Parting::detached) return;
  // The stub then takes over when the program ends, so the next session needs no reset.
  if (ending.halt) target.insert(link::Breakpoint::software, *ending.halt, 2);
  target.resume();
}

}  // namespace

void write_session_files(const builder::Result& program, const fs::path& gdb, bool through_stub) {
  std::string python;
  for (const char* const script :
       {"kernel_objects.py", "printers.py", "short_frames.py", "device_registers.py"}) {
    python += read_file(sdk_root() / "tools/gdb" / script);
  }
  write_if_changed(
      program.folder / "setup.gdb",
      fmt::format(setup_script, !through_stub, python, json_string(program.toolchain.libraries),
                  json_string(sdk_root() / "sdk/include/itron.h"),
                  json_string(program.board.folder / "registers.toml")));
  redirect_thread_locals(program.elf);
  fs::remove(program.folder / "gdb");
  fs::create_symlink(gdb, program.folder / "gdb");
}

int run_gdb(const builder::Result& program, Attachment& attachment, const fs::path& gdb,
            const std::vector<std::string>& arguments) {
  link::Listener listener;
  std::vector<std::string> command{
      gdb,
      "--quiet",
      "--se=" + program.elf.string(),
      "-x",
      program.folder / "setup.gdb",
      "-ex",
      fmt::format("target extended-remote 127.0.0.1:{}", listener.port())};
  command.insert(command.end(), arguments.begin(), arguments.end());
  Process debugger(command, {.input = Stream::inherit, .on_interrupt = OnInterrupt::child_handles});

  runner::Console console = output_only();
  if (selects_interpreter(arguments)) console.output = nullptr;
  while (!debugger.poll()) {
    if (auto link = listener.accept(runner::moment)) {
      serve_attached(program, attachment, std::move(link), console);
      break;
    }
  }
  return debugger.wait();
}

void await_gdb(const builder::Result& program, Attachment& attachment, link::Listener& listener) {
  announce(listener);
  std::unique_ptr<link::Stream> link;
  while (!(link = listener.accept(std::chrono::seconds(1)))) attachment.check();
  serve_attached(program, attachment, std::move(link), output_only());
}

int simulate_for_gdb(const runner::Emulation& emulation, const fs::path& file, std::uint16_t port,
                     runner::Timeout timeout) {
  const auto start = link::Clock::now();
  const auto seconds_left = [&]() -> runner::Timeout {
    if (!timeout) return std::nullopt;
    const double left =
        *timeout - std::chrono::duration<double>(link::Clock::now() - start).count();
    if (left > 0) return left;
    print_error(fmt::format("the session did not end within {} s", *timeout));
    throw Exit(124);
  };
  link::Listener listener(port);
  const image::Image image = image::load(file);
  std::optional<image::ElfFile> elf;
  if (image::is_elf(file)) elf.emplace(file);
  const auto target = runner::start_emulation(emulation, image, runner::usual_pace());
  announce(listener);
  std::unique_ptr<link::Stream> link;
  while (!(link = listener.accept(runner::moment))) seconds_left();

  link::Connection connection(std::move(link));
  runner::Terminal terminal;
  const Ending ending = serve(connection, *target, {elf ? file : "", image.entry.value_or(0)},
                              terminal.console(), [&] {
                                seconds_left();
                                return false;
                              });
  if (ending.parting != Parting::detached) return ending.status;
  return runner::run(*target, elf ? &*elf : nullptr, terminal.console(), seconds_left()).status;
}

}  // namespace hinoki::gdb
