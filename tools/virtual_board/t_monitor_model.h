#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "image/image.h"
#include "simulator/machine.h"
#include "virtual_board/resident_loader.h"
#include "virtual_board/xmodem_receiver.h"

namespace hinoki::virtual_board {

/// The MS7727CP01's T-Monitor, as far as it is a loader: LO, FLLO, WROM, D and G.
class TMonitorModel : public ResidentLoader {
 public:
  /// Fills the monitor's sectors of an erased chip with stand-ins for its code and settings.
  static void install(std::span<std::uint8_t> flash);

  /// Throws ProgramStopped if the monitor's code has been overwritten, or if it would boot a ROM
  /// disk. Unless it starts a program, it clears the RAM.
  TMonitorModel(std::span<std::uint8_t> flash, simulator::Machine& machine, unsigned baud,
                bool autostart);

  std::string receive(std::string_view bytes, unsigned baud) override;
  std::string notice_silence() override;
  [[nodiscard]] std::optional<std::uint32_t> jump() const override { return jump_; }
  [[nodiscard]] std::string unread_input() const override { return line_; }

 private:
  struct Transfer {
    bool to_flash = false;
    bool erase_around = false;
    /// For raw bytes, where they go. S-records say so themselves.
    std::optional<std::uint32_t> address{};
    std::optional<XmodemReceiver> xmodem{};
    std::string plain{};
  };

  void take_key(char key);
  void execute(const std::string& line);
  void begin_transfer(Transfer transfer, bool by_xmodem);
  void end_transfer();
  void store(const Transfer& transfer, const std::vector<image::Segment>& segments);
  std::span<std::uint8_t> flash_cells(std::uint32_t address, std::size_t size);
  std::vector<std::uint8_t> fetch(std::uint32_t address, std::size_t size);
  void dump(std::uint32_t address, std::uint32_t count);
  std::string take_output();

  std::span<std::uint8_t> flash_;
  simulator::Machine& machine_;
  unsigned baud_;
  std::string line_;
  std::string output_;
  bool output_held_ = false;
  std::optional<Transfer> transfer_;
  std::optional<std::uint32_t> jump_;
};

}  // namespace hinoki::virtual_board
