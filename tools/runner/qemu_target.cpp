#include "runner/qemu_target.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include <csignal>

#include "support/text.h"

namespace hinoki::runner {
namespace {

// QEMU writes its console a byte at a time. A socket would be full after a few hundred writes, and
// the program would then see the host's timing in its UART.
std::unique_ptr<link::Stream> make_fifo(const fs::path& path) {
  constexpr int capacity = 1 << 20;
  mkfifo(path.c_str(), S_IRUSR | S_IWUSR);
  auto fifo = std::make_unique<link::Stream>(open(path.c_str(), O_RDWR | O_CLOEXEC), path.string());
  fcntl(fifo->descriptor(), F_SETPIPE_SZ, capacity);
  return fifo;
}

std::vector<std::string> qemu_command(const Emulation& emulation, Pace pace, std::uint16_t port) {
  std::vector<std::string> command = emulation.qemu;
  command.insert(
      command.end(),
      {"-nodefaults", "-no-user-config", "-display", "none", "-S", "-accel", "tcg", "-icount",
       fmt::format("shift={},{}", emulation.icount_shift,
                   pace == Pace::wall_clock ? "align=on" : "sleep=off"),
       "-chardev", "pipe,id=console,path=console", "-chardev",
       fmt::format("socket,id=gdb,host=127.0.0.1,port={},nodelay=on", port), "-gdb",
       "chardev:gdb"});
  return command;
}

}  // namespace

QemuTarget::QemuTarget(const Emulation& emulation, Pace pace,
                       const std::vector<std::string>& more_arguments)
    : RemoteTarget(cpu::named(emulation.arch)),
      starts_at_entry_(emulation.starts_at_entry),
      input_burst_(emulation.input_burst) {
  if (!find_program(emulation.qemu.at(0)) && !emulation.package.empty()) {
    install_packages({emulation.package});
  }
  const TemporaryFolder folder;
  console_input_ = make_fifo(folder.path() / "console.in");
  console_output_ = make_fifo(folder.path() / "console.out");
  link::Listener listener;
  std::vector<std::string> command = qemu_command(emulation, pace, listener.port());
  command.insert(command.end(), more_arguments.begin(), more_arguments.end());
  process_ = std::make_unique<Process>(command, Launch{.directory = folder.path(),
                                                       .output = Stream::null,
                                                       .errors = Stream::pipe,
                                                       .on_interrupt = OnInterrupt::shield_child});
  messages_ = std::make_unique<link::Stream>(fcntl(process_->errors(), F_DUPFD_CLOEXEC, 0), "QEMU");

  const auto deadline = link::Clock::now() + std::chrono::minutes(2);
  std::unique_ptr<link::Stream> link;
  while (!(link = listener.accept(moment))) {
    if (process_->poll() || link::Clock::now() > deadline) throw failure();
  }
  attach(std::move(link));
  try {
    // Until it has been asked for this, QEMU reports the registers of an Arm with an FPA.
    client().request("qXfer:features:read:target.xml:0,1");
  } catch (const link::LinkLost&) {
    throw failure();
  }
}

Error QemuTarget::failure() {
  // Once the link has gone, QEMU needs no more than this to finish its last words.
  constexpr std::chrono::seconds patience{5};
  std::string printed;
  try {
    for (std::string more; !(more = messages_->read_some(patience)).empty();) printed += more;
  } catch (const link::LinkLost&) {
    process_->wait();
  }
  std::erase(printed, '\0');
  return Error("QEMU has stopped: {}", join(split(printed, '\n'), "\n  "));
}

void QemuTarget::load(const image::Image& image) {
  for (const image::Segment& segment : image.segments) {
    const std::string bytes(segment.bytes.begin(), segment.bytes.end());
    write_memory(segment.address, bytes);
    // QEMU accepts a write to any address.
    const std::uint32_t last = segment.end() - 1;
    if (!try_read_word(segment.address & ~3U) || !try_read_word(last & ~3U)) {
      throw Error("the board has no memory at {:#x}-{:#x}", segment.address, last);
    }
  }
  restart(image.entry.value_or(0));
}

void QemuTarget::restart(std::uint32_t entry) {
  client().monitor("system_reset");
  if (starts_at_entry_) write_register(cpu().pc, entry);
}

std::optional<Stop> QemuTarget::wait() {
  try {
    return RemoteTarget::wait();
  } catch (const link::LinkLost&) {
    throw failure();
  }
}

void QemuTarget::send_console(std::string_view bytes) {
  unsent_ += bytes;
  feed_console();
}

void QemuTarget::feed_console() {
  if (console_backlog() == unsent_.size()) {
    const std::string_view burst = std::string_view(unsent_).substr(0, input_burst_);
    unsent_.erase(0, console_input_->write_some(burst));
  }
  // When a program enables its UART, QEMU does not look for waiting input until something else
  // wakes its main loop. It takes this signal for just that.
  if (console_backlog() > 0) kill(process_->id(), SIGIO);
}

std::size_t QemuTarget::console_backlog() {
  int waiting = 0;
  ioctl(console_input_->descriptor(), FIONREAD, &waiting);
  return unsent_.size() + waiting;
}

std::string QemuTarget::take_console() {
  feed_console();
  std::string output;
  for (std::string more; !(more = console_output_->read_some({})).empty();) output += more;
  return output;
}

}  // namespace hinoki::runner
