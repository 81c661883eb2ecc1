#include "gdb/attachment.h"

#include <unistd.h>

#include <array>
#include <cstdio>

#include "flash/boot_mode.h"
#include "flash/install.h"
#include "flash/openocd.h"
#include "flash/stage.h"
#include "flash/swd.h"
#include "flash/t_monitor.h"
#include "gdb/openocd_target.h"
#include "gdb/stub_image.h"
#include "gdb/stub_target.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::gdb {
namespace {

void ask_before_erasing(const flash::Target& board, const std::string& port) {
  const std::string situation = fmt::format(
      "no GDB monitor answers on {}. If the board has one, press reset and try again. Installing "
      "it erases the whole flash",
      port);
  const std::string how = fmt::format("{}, then add --install-monitor", board.boot_steps);
  if (isatty(STDIN_FILENO) == 0) throw Error("{}: {}", situation, how);
  print_warning(situation);
  fmt::print(stderr, "To install it, {}. Erase the flash? [y/N] ", board.boot_steps);
  std::array<char, 80> answer{};
  if (std::fgets(answer.data(), answer.size(), stdin) == nullptr || (answer[0] | 0x20) != 'y') {
    throw Error("nothing was erased");
  }
}

void load_through_stub(runner::Target& target, const image::Image& program) {
  constexpr std::size_t piece_size = 2048;
  const flash::Stage stage{"Loading", byte_size(program.size()) + " into RAM",
                           "press reset and try again"};
  stage.run([&](const flash::Progress& progress) {
    std::size_t done = 0;
    for (const image::Segment& segment : program.segments) {
      const std::string bytes(segment.bytes.begin(), segment.bytes.end());
      for (std::size_t offset = 0; offset < bytes.size(); offset += piece_size) {
        const std::string piece = bytes.substr(offset, piece_size);
        target.write_memory(segment.address + offset, piece);
        progress(done += piece.size(), program.size());
      }
    }
  });
  target.restart(program.entry.value_or(0));
}

}  // namespace

bool uses_stub(const project::Board& board, const Route& route) {
  if (route.board == Route::Board::simulator) return false;
  if (!board.table.has("debug")) {
    throw UsageError("{} has no way to be debugged but --simulator", board.name);
  }
  return board.table.at("debug.server").one_of({"stub", "openocd"}) == "stub";
}

Attachment::Attachment(const builder::Result& program, Route route) : route_(std::move(route)) {
  if (route_.board == Route::Board::simulator) {
    target_ =
        runner::start_emulation(route_.emulation, image::load(program.elf), runner::usual_pace());
    return;
  }
  const flash::Target board = flash::read_target(program.board, program.settings);
  if (route_.board == Route::Board::virtual_board) {
    virtual_board_ = std::make_unique<virtual_board::VirtualBoard>(
        board, route_.emulation, virtual_board::VirtualOptions{.pace = runner::usual_pace()});
    route_.port = virtual_board_->port();
    route_.adapter = virtual_board_->adapter();
    route_.may_install = true;
  }
  uses_stub(program.board, route_) ? attach_stub(program, board) : attach_openocd(program, board);
}

void Attachment::check() {
  if (!virtual_board_) return;
  if (const auto problem = virtual_board_->problem()) {
    throw Error("the virtual board has stopped: {}. With --simulator, GDB stops at that place",
                *problem);
  }
}

void Attachment::attach_openocd(const builder::Result& program, const flash::Target& board) {
  std::unique_ptr<link::Stream> console;
  if (route_.port.empty()) {
    print_warning("to see the console, name its serial port with --port");
  } else {
    console = std::make_unique<link::SerialPort>(route_.port, program.settings.integer("baud"));
  }
  flash::program_by_swd(board, route_.adapter, flash::read_image(board, program.elf),
                        flash::Afterwards::stay_halted);
  if (console) console->discard_input();
  target_ = std::make_unique<OpenOcdTarget>(cpu::named(program.board.arch),
                                            flash::openocd_command(board, route_.adapter),
                                            std::move(console));
}

void Attachment::install_stub(const builder::Result& program, const flash::Target& board,
                              link::SerialPort& port) {
  const bool goes_in_flash = board.serial == flash::SerialLoader::h8_boot_mode;
  if (goes_in_flash && !route_.may_install) ask_before_erasing(board, route_.port);
  status("Preparing", goes_in_flash ? "the GDB monitor" : "the GDB stub");
  const image::Image stub = build_stub(program);
  if (!goes_in_flash) {
    flash::TMonitor monitor(port, board);
    flash::install(monitor, board, stub);
    monitor.start(stub.entry.value_or(0));
    return;
  }
  flash::program_by_boot_mode(port, board, stub);
  if (virtual_board_) {
    virtual_board_->reset(virtual_board::Switches::run);
  } else {
    status("Waiting", "for the monitor: " + board.run_steps);
  }
}

void Attachment::attach_stub(const builder::Result& program, const flash::Target& board) {
  const auto baud = static_cast<unsigned>(program.settings.integer("baud"));
  auto owned_port = std::make_unique<link::SerialPort>(route_.port, baud);
  link::SerialPort& port = *owned_port;
  auto link = std::make_unique<StubLink>(std::move(owned_port));
  // A chip in boot mode would take our question for the start of its handshake.
  if (route_.may_install || !link->find_stub(std::chrono::seconds(3))) {
    install_stub(program, board, port);
    port.set_baud(baud);
    if (!link->find_stub(std::chrono::minutes(2))) {
      check();
      throw Error("the stub does not answer on {}; check the clock_hz and baud settings",
                  route_.port);
    }
  }
  if (virtual_board_) {
    link->client().on_idle = [this](bool idle) { virtual_board_->expect_polling(idle); };
  }
  target_ = std::make_unique<StubTarget>(program.board, std::move(link));
  load_through_stub(*target_, image::load(program.elf));
}

}  // namespace hinoki::gdb
