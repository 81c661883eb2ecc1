#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "simulator/core/device.h"

namespace hinoki::simulator::microbit {

/// Leads events to tasks, one cycle later. Both are known by their addresses.
class Ppi : public Device {
 public:
  static constexpr std::uint32_t base = 0x4001F000;

  void reset(Context& /*board*/, ResetKind /*kind*/) override { *this = {}; }
  std::uint32_t read(Context& board, std::uint32_t offset, unsigned size) override;
  void write(Context& board, std::uint32_t offset, unsigned size, std::uint32_t value) override;
  void advance(Context& board, States from) override;
  [[nodiscard]] States next_event(const Context& /*board*/) const override { return due_at_; }

  [[nodiscard]] bool routes(std::uint32_t event) const { return channels_of(event) != 0; }
  void signal(const Context& board, std::uint32_t event);

 private:
  struct Channel {
    std::uint32_t event = 0;
    std::uint32_t task = 0;
  };

  [[nodiscard]] std::uint32_t channels_of(std::uint32_t event) const;
  std::uint32_t& stored(const char* verb, std::uint32_t offset);
  void enable(Context& board, std::uint32_t channels);

  std::array<Channel, 16> channels_{};
  std::array<std::uint32_t, 4> groups_{};
  std::uint32_t enabled_ = 0;
  std::vector<std::uint32_t> due_tasks_;
  States due_at_ = never;
};

}  // namespace hinoki::simulator::microbit
