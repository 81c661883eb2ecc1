#pragma once

#include <cstdint>
#include <string>

#include "flash/memory.h"
#include "link/stream.h"

namespace hinoki::flash {

/// The serial monitor of a T-Engine board. It loads both RAM and flash.
class TMonitor : public Memory {
 public:
  /// Sets the port to the monitor's rate and gets a prompt, also out of an abandoned transfer.
  TMonitor(link::SerialPort& port, Target target);

  [[nodiscard]] std::string advice() const override;
  std::string read(const Range& range, const Progress& progress) override;
  void write(const image::Image& image, const Range& allowed, const Progress& progress) override;
  void verify(const image::Image& image, const Progress& progress) override;

  /// Jumps to `address`. What the program prints is left in the port.
  void start(std::uint32_t address);

 private:
  void find_prompt();
  void enter(const std::string& command);
  std::string await_prompt(link::Duration timeout);
  std::string dump(std::uint32_t address, std::size_t size);

  link::SerialPort& port_;
  Target target_;
};

}  // namespace hinoki::flash
