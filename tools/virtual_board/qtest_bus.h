#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "link/stream.h"
#include "virtual_board/chip.h"

namespace hinoki::virtual_board {

/// QEMU's memory, through its test protocol. Unlike its GDB server, this reaches devices, and works
/// while the CPU runs.
class QtestBus : public ChipBus {
 public:
  explicit QtestBus(std::unique_ptr<link::Stream> link) : link_(std::move(link)) {}

  using ChipBus::read;
  using ChipBus::write;
  std::uint32_t read(std::uint32_t address, unsigned size) override;
  void write(std::uint32_t address, std::uint32_t value, unsigned size) override;
  std::string read_block(std::uint32_t address, std::size_t size) override;
  /// May be held back until the next call, so that a run of small writes costs one request.
  void write_block(std::uint32_t address, std::string_view bytes) override;
  void flush();

 private:
  std::string request(const std::string& line);

  std::unique_ptr<link::Stream> link_;
  std::uint32_t held_address_ = 0;
  std::string held_;
};

}  // namespace hinoki::virtual_board
