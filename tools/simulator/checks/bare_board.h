#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "simulator/core/engine.h"

namespace hinoki::simulator {

/// One of our CPU cores with 16 MiB of RAM, mirrored everywhere, and no devices: the machine that
/// other simulators' tests expect.
template <class Core>
class BareBoard {
 public:
  using Cpu = Core;
  static constexpr std::array areas{Area{0, 16 << 20, Area::Kind::static_ram}};
  static constexpr std::string_view console{};

  static std::span<const Area> areas_for(const Options& /*options*/) { return areas; }

  static Board::Basics basics(const Options& /*options*/) {
    return {1'000'000, 0, [](const char* /*verb*/, std::uint32_t /*address*/) {}};
  }
  BareBoard(Board& /*board*/, Cpu& /*cpu*/, Storage& /*storage*/) {}

  static std::uint32_t physical(std::uint32_t address) { return address % areas[0].size; }
  static Cost memory_cost(const Board& /*board*/, const Area& /*area*/, std::uint32_t /*address*/) {
    return {2, 2};
  }
  static Cost register_cost(const Board& /*board*/, std::uint32_t /*address*/) { return {}; }
  static void act_as_monitor(Board& /*board*/, Cpu& /*cpu*/, std::uint32_t /*baud*/) {}
  static void check_sleep(const Board& /*board*/) {}
};

}  // namespace hinoki::simulator
