#include "cli/app_options.h"
#include "cli/emulation_options.h"
#include "flash/install.h"
#include "flash/loader.h"
#include "flash/t_monitor.h"
#include "runner/runner.h"
#include "support/signals.h"
#include "support/status.h"
#include "virtual_board/virtual_board.h"

namespace hinoki::cli::flash_command {

struct Job {
  /// The app's folder, or the current one if an image is named instead.
  project::Selection selection;
  fs::path file{};
  project::Board board{};
  project::Settings settings{};
  flash::Target target{};
  flash::Link link{};
  std::optional<builder::Result> built{};
};

void check_flags(const Arguments& arguments, const flash::Target& target) {
  const auto needs = [&](const char* flag, const char* other) {
    if (arguments.has(flag) && !arguments.has(other)) throw UsageError("{} needs {}", flag, other);
  };
  const auto excludes = [&](const char* flag, const char* other) {
    if (arguments.has(flag) && arguments.has(other)) {
      throw UsageError("{} does not go with {}", flag, other);
    }
  };
  needs("--flash-file", "--virtual");
  needs("--timeout", "--virtual");
  if (!arguments.has("--virtual")) refuse_emulation_options(arguments, "--virtual");
  excludes("--port", "--virtual");
  excludes("--adapter", "--virtual");
  excludes("--autostart", "--restore");
  excludes("--backup", "--restore");
  for (const char* const flag : {"--autostart", "--restore", "--backup"}) {
    if (!arguments.has(flag) || target.autostart_sector.size > 0) continue;
    throw UsageError("{} is for a board with a monitor; {} starts what is in its flash anyway",
                     flag, target.board);
  }
  if (arguments.has("--backup") && fs::exists(arguments.text("--backup"))) {
    throw UsageError("{} exists already; name a new file for the backup",
                     arguments.text("--backup"));
  }
}

// Settles all that can be refused before the build, which takes time.
Job plan(const Arguments& arguments) {
  Job job{selected_app(arguments)};
  if (fs::is_regular_file(job.selection.folder)) {
    job.file = std::exchange(job.selection.folder, ".");
    if (job.selection.board.empty()) job.selection.board = image::load(job.file).board;
    if (job.selection.board.empty()) throw UsageError("name the board with --board");
  }
  job.board = project::chosen_board(job.selection);
  job.settings = project::Settings(job.board, "debug");
  for (const std::string& assignment :
       job.file.empty() ? project::Words() : arguments.list("--set")) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) throw UsageError("--set takes KEY=VALUE");
    const auto table = project::Table::from_assignment(assignment.substr(0, equals),
                                                       assignment.substr(equals + 1));
    job.settings.assign(table.members().front());
  }
  job.target = flash::read_target(job.board, job.settings);
  job.link.via = flash::choose_via(job.target, arguments.text("--via"));
  check_flags(arguments, job.target);
  if (arguments.has("--virtual")) return job;
  if (arguments.has("--adapter") && job.link.via == flash::Via::serial) {
    throw UsageError("--adapter needs --via openocd");
  }
  job.link.port = arguments.text("--port", project::link_default(job.selection, "port"));
  job.link.adapter = arguments.text("--adapter", project::link_default(job.selection, "adapter"));
  flash::require_complete(job.target, job.link);
  return job;
}

image::Image prepare_image(const Arguments& arguments, Job& job) {
  const bool for_flash = job.target.user_ram.size > 0 &&
                         (arguments.has("--autostart") || job.link.via == flash::Via::openocd);
  if (job.file.empty()) {
    const builder::Result& built = job.built.emplace(
        build_app(arguments, for_flash ? project::Words{"code_region=flash"} : project::Words()));
    job.file = built.elf;
    job.settings = built.settings;
    job.target = flash::read_target(job.board, job.settings);
  }
  image::Image image = flash::read_image(job.target, job.file);
  if (for_flash && !job.target.user_flash.holds(image)) {
    throw Error("{} is linked for RAM; build it with --set code_region=flash",
                display_path(job.file));
  }
  return image;
}

fs::path backup_file(const Arguments& arguments, const Job& job) {
  if (arguments.has("--backup")) return arguments.text("--backup");
  // A real board's backup must survive `hinoki clean`.
  const fs::path folder =
      arguments.has("--virtual") ? project::build_root(job.selection) : job.selection.folder;
  for (int number = 1;; ++number) {
    const fs::path file = folder / fmt::format("{}-backup-{}.srec", job.board.name, number);
    if (!fs::exists(file)) return file.lexically_normal();
  }
}

flash::LoadOptions load_options(const Arguments& arguments, const Job& job) {
  return {.backup = backup_file(arguments, job),
          .autostart = arguments.has("--autostart"),
          .caller_resets = arguments.has("--virtual")};
}

int run_virtual(const Arguments& arguments, Job& job, const image::Image& image) {
  const runner::Timeout timeout = arguments.seconds("--timeout");
  runner::Emulation emulation = emulation_for(arguments, job.board, job.settings);
  wire_parts(emulation, job.selection, job.board, Memories::kept);
  virtual_board::VirtualBoard board(job.target, emulation,
                                    {.flash_file = arguments.text("--flash-file"),
                                     .pace = runner::usual_pace(),
                                     .hold_program = true});
  job.link.port = board.port();
  job.link.adapter = board.adapter();
  if (arguments.has("--restore")) {
    flash::load_backup(job.target, job.link, image);
    return 0;
  }
  const flash::Start start = flash::load(job.target, job.link, image, load_options(arguments, job));
  if (start == flash::Start::by_reset) {
    status("Starting", "by a reset");
    board.reset(virtual_board::Switches::run);
  } else if (start == flash::Start::by_monitor) {
    board.reset(virtual_board::Switches::boot);
    link::SerialPort port(board.port(), job.target.monitor_baud);
    flash::TMonitor(port, job.target).start(image.entry.value_or(0));
  }
  std::optional<image::ElfFile> elf;
  if (image::is_elf(job.file)) elf.emplace(job.file);
  runner::Terminal terminal;
  status("Running",
         fmt::format("on the virtual board{}", terminal.is_interactive() ? "; Ctrl-] quits" : ""));
  return runner::run(board.hand_over(), elf ? &*elf : nullptr, terminal.console(), timeout).status;
}

int run(const Arguments& arguments) {
  Job job = plan(arguments);
  const bool restoring = arguments.has("--restore");
  const image::Image image = restoring ? flash::read_backup(job.target, arguments.text("--restore"))
                                       : prepare_image(arguments, job);
  unwind_on_signals();
  if (arguments.has("--virtual")) return run_virtual(arguments, job, image);
  if (restoring) {
    flash::load_backup(job.target, job.link, image);
    status("Restored", display_path(arguments.text("--restore")));
    return 0;
  }
  const flash::Start start = flash::load(job.target, job.link, image, load_options(arguments, job));
  status("Loaded", display_path(job.built ? job.built->folder / "app.elf" : job.file));
  if (start == flash::Start::by_reset) status("", "To start it, " + job.target.run_steps);
  if (arguments.has("--autostart"))
    status("", "Remove any bootable PC card: it would start instead");
  if (start == flash::Start::by_monitor) {
    status("", fmt::format("To start it, press reset and type G {:08X} at the monitor's prompt",
                           image.entry.value_or(0)));
  }
  return 0;
}

Command describe() {
  Options options = app_options();
  options.front().help = "The app's folder (default: the current one), or an ELF or S-record file";
  return {
      .name = "flash",
      .summary = "Build an app, write it to a board and verify it",
      .example = "hinoki flash demo --board aki-h8-3069f --port /dev/ttyUSB0",
      .options =
          options + duration_option() + emulation_options() +
          Options{
              {"-p,--port", "DEVICE", "The board's serial port"},
              {.names = "--via",
               .value = "METHOD",
               .help = "serial or openocd (default: serial, if the board has such a loader)",
               .choices = {"serial", "openocd"}},
              {"--adapter", "ADAPTER", "An OpenOCD interface, a .cfg file or buspirate:DEVICE"},
              {"--autostart", "", "Write to flash, and have the monitor start it after a reset"},
              {"--backup", "FILE", "Where to save the flash beside a monitor before it is erased"},
              {"--restore", "FILE", "Write such a backup back, instead of an app"},
              {"--virtual", "", "Flash a virtual board, then run it as `run` does"},
              {"--flash-file", "FILE", "Keep the virtual board's flash in this file"},
              {"--timeout", "SECONDS", "Exit with 124 if the virtual board runs for longer"}},
      .run = run,
  };
}

const Registration registration(describe);

}  // namespace hinoki::cli::flash_command
