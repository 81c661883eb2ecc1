// Chooses a board's loader and takes an image through it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "flash/target.h"

namespace hinoki::flash {

enum class Via : std::uint8_t { serial, openocd };

/// `name` is "serial", "openocd", or empty for the board's usual way. Throws UsageError, with the
/// reason, if the board cannot be reached that way.
Via choose_via(const Target& target, const std::string& name);

struct Link {
  Via via = Via::serial;
  std::string port{};
  /// See openocd_command().
  std::string adapter{};
};

/// Throws UsageError if the link lacks the port or adapter that it needs.
void require_complete(const Target& target, const Link& link);

struct LoadOptions {
  /// Where to save what an image would erase in the flash beside a monitor.
  std::filesystem::path backup{};
  /// Makes the monitor start the image after a reset.
  bool autostart = false;
  /// Leaves to the caller a start that needs nothing but a reset.
  bool caller_resets = false;
};

/// What is left for the user to do.
enum class Start : std::uint8_t { started, by_reset, by_monitor };

/// Writes and verifies an image that read_image() has accepted, and starts it if the link can.
Start load(const Target& target, const Link& link, const image::Image& image,
           const LoadOptions& options = {});

/// Writes back what load() has saved. See read_backup().
void load_backup(const Target& target, const Link& link, const image::Image& backup);

}  // namespace hinoki::flash
