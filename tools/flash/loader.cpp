#include "flash/loader.h"

#include "flash/boot_mode.h"
#include "flash/boundary_scan.h"
#include "flash/install.h"
#include "flash/swd.h"
#include "flash/t_monitor.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::flash {
namespace {

link::SerialPort open_link(const Link& link) {
  try {
    return {link.port, boot_mode_baud};
  } catch (const Error& error) {
    throw Error("attaching failed: {}", error.what());
  }
}

// Returns whether the monitor will start the image after a reset.
bool install_beside_monitor(Memory& memory, const Target& target, const image::Image& image,
                            const LoadOptions& options) {
  if (target.autostart_sector.size > 0 && target.user_flash.holds(image)) {
    install_with_backup(memory, target, image, options.backup, options.autostart);
  } else {
    install(memory, target, image);
  }
  return options.autostart;
}

std::unique_ptr<Memory> connect_experimental(const Target& target, const Link& link) {
  print_warning("flashing by boundary scan is experimental, and slow");
  return connect_boundary_scan(target, link.adapter.empty() ? target.adapter : link.adapter);
}

}  // namespace

Via choose_via(const Target& target, const std::string& name) {
  const bool has_serial = target.serial != SerialLoader::none;
  if (name.empty()) return has_serial ? Via::serial : Via::openocd;
  if (name == "serial") {
    if (has_serial) return Via::serial;
    throw UsageError("{} has no serial loader; leave out --via to use OpenOCD", target.board);
  }
  if (name != "openocd")
    throw UsageError("{}", unknown_name("method", name, {"serial", "openocd"}));
  if (target.openocd != OpenOcdLoader::none) return Via::openocd;
  throw UsageError("OpenOCD cannot reach {}: {}. Leave out --via to use the serial port",
                   target.board, target.why_no_openocd);
}

void require_complete(const Target& target, const Link& link) {
  if (link.via == Via::serial && link.port.empty()) {
    throw UsageError(
        "name the board's serial port with --port (such as /dev/ttyUSB0), or try "
        "--virtual");
  }
  if (link.via == Via::openocd && link.adapter.empty() && target.adapter.empty()) {
    throw UsageError("name your JTAG adapter with --adapter, or try --virtual");
  }
}

Start load(const Target& target, const Link& link, const image::Image& image,
           const LoadOptions& options) {
  if (link.via == Via::openocd && target.openocd == OpenOcdLoader::swd) {
    program_by_swd(target, link.adapter, image,
                   options.caller_resets ? Afterwards::stay_halted : Afterwards::run);
    return options.caller_resets ? Start::by_reset : Start::started;
  }
  if (link.via == Via::openocd) {
    const auto memory = connect_experimental(target, link);
    return install_beside_monitor(*memory, target, image, options) ? Start::by_reset
                                                                   : Start::by_monitor;
  }
  link::SerialPort port = open_link(link);
  if (target.serial == SerialLoader::h8_boot_mode) {
    program_by_boot_mode(port, target, image);
    return Start::by_reset;
  }
  TMonitor monitor(port, target);
  if (install_beside_monitor(monitor, target, image, options)) return Start::by_reset;
  monitor.start(image.entry.value_or(0));
  return Start::started;
}

void load_backup(const Target& target, const Link& link, const image::Image& backup) {
  if (link.via == Via::openocd) {
    restore(*connect_experimental(target, link), target, backup);
    return;
  }
  link::SerialPort port = open_link(link);
  TMonitor monitor(port, target);
  restore(monitor, target, backup);
}

}  // namespace hinoki::flash
