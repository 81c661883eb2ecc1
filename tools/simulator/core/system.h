#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "simulator/core/board.h"
#include "simulator/core/bus.h"
#include "simulator/core/debug_points.h"
#include "simulator/core/events.h"
#include "simulator/core/storage.h"
#include "simulator/machine.h"

namespace hinoki::simulator {

/// What a kind of board has besides its devices: its CPU, its memories and its way of starting.
/// The constructor adds the pins and devices. A model does not change as the board runs.
///
/// Where a device is mapped over flash memory, it gets the CPU's writes. If the model has
/// `Range hidden_flash(board)`, the device also gets the reads of that range.
template <class M>
concept BoardModel = requires(const M model, Board& board, typename M::Cpu& cpu, Storage& storage,
                              const Area& area, std::uint32_t address, std::uint32_t baud) {
  { M::basics(Options{}) } -> std::same_as<Board::Basics>;
  M(board, cpu, storage);
  // They must outlive the board.
  std::span<const Area>(M::areas_for(Options{}));
  // The name of the console's queue.
  std::string_view(M::console);
  { M::physical(address) } -> std::same_as<std::uint32_t>;
  // Faults if the memory cannot be used yet.
  { model.memory_cost(board, area, address) } -> std::same_as<Cost>;
  { model.register_cost(board, address) } -> std::same_as<Cost>;
  // `baud` is the terminal's rate, or 0.
  model.act_as_monitor(board, cpu, baud);
  // Faults if `sleep` would enter a mode that is not modelled.
  model.check_sleep(board);
};

/// A CPU, its board's devices and its memory, wired together: decides what each address reaches.
template <BoardModel Model>
class System final : public AddressSpace {
 public:
  using Cpu = typename Model::Cpu;

  explicit System(const Options& options)
      : cpu(*this),
        storage(Model::areas_for(options)),
        board(Model::basics(options)),
        model(board, cpu, storage) {}

  Cpu cpu;
  Storage storage;
  Board board;
  const Model model;
  Watchpoints watchpoints;
  /// Set by the first access that triggers a watchpoint.
  std::optional<Stop> watch_hit;

  std::uint32_t read(std::uint32_t address, unsigned size) override {
    const Storage::Place place = begin_access(address, size, Access::read);
    if (place.area == nullptr) return board.read(Model::physical(address), size, address);
    open(cpu.bus.read_window(address), address, place, Access::read);
    return load_bytes<order>(place.byte, size);
  }

  void write(std::uint32_t address, unsigned size, std::uint32_t value) override {
    const Storage::Place place = begin_access(address, size, Access::write);
    if (place.area == nullptr) {
      board.write(Model::physical(address), size, value, address);
      if (board.take_memory_change()) cpu.bus.close_windows();
      return;
    }
    if (place.area->kind == Area::Kind::flash) {
      fault("write to flash memory at {:#010x}", address);
    }
    open(cpu.bus.write_window(address), address, place, Access::write);
    store_bytes<order>(place.byte, size, value);
  }

  Window code_window(std::uint32_t address) override {
    Storage::Place place = find(address);
    if (place.area == nullptr) {
      throw BusError{{fmt::format("jump to {:#010x}, where there is no memory", address)}};
    }
    if (const Range hidden = hidden_flash(); hidden.size != 0) {
      const std::uint32_t physical = Model::physical(address);
      if (hidden.holds(physical)) {
        fault("code runs from the flash at {:#010x} while that is busy or taking commands",
              address);
      }
      place.before = std::min(place.before, physical - (hidden.first + hidden.size));
      place.remaining = std::min(place.remaining, hidden.first - physical);
    }
    return {address - place.before, place.before + place.remaining, place.byte - place.before,
            model.memory_cost(board, *place.area, address)};
  }

  /// Stores nothing unless all of the range is memory.
  bool store(std::uint32_t address, std::span<const std::uint8_t> bytes) {
    if (bytes.empty()) return true;
    const Storage::Place place = storage.find(Model::physical(address), bytes.size());
    if (place.remaining < bytes.size()) return false;
    storage.prepare_write(place.byte, bytes.size());
    std::copy(bytes.begin(), bytes.end(), place.byte);
    return true;
  }

  bool peek(std::uint32_t address, std::span<std::uint8_t> bytes) {
    while (!bytes.empty()) {
      const Storage::Place place = find(address);
      const auto count = static_cast<std::uint32_t>(
          place.area != nullptr ? std::min<std::size_t>(place.remaining, bytes.size()) : 1);
      if (place.area != nullptr) {
        std::copy_n(place.byte, count, bytes.begin());
      } else if (!peek_register(address, bytes[0])) {
        return false;
      }
      address += count;
      bytes = bytes.subspan(count);
    }
    return true;
  }

  bool poke(std::uint32_t address, std::span<const std::uint8_t> bytes) {
    if (store(address, bytes)) return true;
    const auto size = static_cast<unsigned>(bytes.size());
    if ((size != 1 && size != 2 && size != 4) || address % size != 0) return false;
    return attempt([&] {
      Board changed = board;
      changed.advance(cpu.bus.now);
      changed.write(Model::physical(address), size, load_bytes<order>(bytes.data(), size));
      cpu.bus.close_windows();
      board = std::move(changed);
    });
  }

 private:
  static constexpr std::endian order = decltype(Cpu::bus)::byte_order;

  Storage::Place find(std::uint32_t address) { return storage.find(Model::physical(address)); }

  [[nodiscard]] Range hidden_flash() const {
    if constexpr (requires { model.hidden_flash(board); }) return model.hidden_flash(board);
    return {};
  }

  [[nodiscard]] bool flash_device_takes(std::uint32_t physical, Access access) const {
    return access == Access::write ? board.register_size(physical) != 0
                                   : hidden_flash().holds(physical);
  }

  /// Charges the access, tells the watchpoints, and brings the devices up to date if it is theirs.
  Storage::Place begin_access(std::uint32_t address, unsigned size, Access access) {
    const std::uint32_t physical = Model::physical(address);
    Storage::Place place = storage.find(physical);
    if (place.area != nullptr && place.area->kind == Area::Kind::flash &&
        flash_device_takes(physical, access)) {
      place = {};
    }
    if (place.area != nullptr) {
      cpu.bus.now += model.memory_cost(board, *place.area, address).of(size);
    } else {
      cpu.bus.now += model.register_cost(board, address).of(size);
      board.advance(cpu.bus.now);
      cpu.bus.request_attention();
    }
    const Watchpoint* const hit = watchpoints.find(physical, size, access);
    if (hit != nullptr && !watch_hit) {
      watch_hit = Stop{.reason = StopReason::watchpoint,
                       .address = hit->address + std::max(physical, hit->physical) - hit->physical,
                       .access = hit->access};
      cpu.bus.request_attention();
    }
    return place;
  }

  /// Lets later accesses to the page go straight to memory, unless part of it is watched.
  void open(Window& window, std::uint32_t address, const Storage::Place& place, Access access) {
    const std::uint32_t in_page = address % Storage::page_size;
    const std::uint32_t below = std::min(in_page, place.before);
    const std::uint32_t size = below + std::min(Storage::page_size - in_page, place.remaining);
    if (access == Access::write) storage.prepare_write(place.byte - below, size);
    if (watchpoints.find(Model::physical(address) - below, size, access) != nullptr) return;
    window = {address - below, size, place.byte - below,
              model.memory_cost(board, *place.area, address)};
  }

  bool peek_register(std::uint32_t address, std::uint8_t& byte) const {
    const unsigned size = board.register_size(Model::physical(address));
    return size != 0 && attempt([&] {
             // Whatever a read does, it does to this copy.
             Board copy = board;
             copy.advance(cpu.bus.now);
             std::array<std::uint8_t, 4> bytes{};
             const std::uint32_t first = Model::physical(address) & ~(size - 1);
             store_bytes<order>(bytes.data(), size, copy.read(first, size, address));
             byte = bytes[address % size];
           });
  }

  template <class Action>
  static bool attempt(const Action& action) {
    try {
      action();
      return true;
    } catch (const Fault&) {
      return false;
    } catch (const ChipReset&) {
      return false;
    }
  }
};

}  // namespace hinoki::simulator
