#include "simulator/aki_h8/bus_controller.h"

namespace hinoki::simulator::aki_h8 {
namespace {

constexpr unsigned lan_area = 1;
constexpr unsigned dram_area = 2;

// Bit numbers.
constexpr unsigned drcra_burst = 3;
constexpr unsigned drcrb_refresh = 4;
constexpr unsigned drcrb_long_precharge = 2;
constexpr unsigned drcrb_ras_cas_wait = 1;

}  // namespace

void BusController::write(Context& board, std::uint32_t offset, unsigned /*size*/,
                          std::uint32_t value) {
  board.memory_changed();
  if (offset == rtmcsr) {
    match_.write(value);
    value = (value & ~cmf) | 0x07;
  }
  registers_[offset] = value;
}

std::optional<Prescaler> BusController::refresh_clock() const {
  constexpr std::array<unsigned, 8> shifts{0, 1, 3, 5, 7, 9, 11, 12};
  const unsigned select = registers_[rtmcsr] >> 3 & 7;
  return select == 0 ? std::nullopt : std::optional(Prescaler{shifts[select]});
}

void BusController::advance(Context& board, States from) {
  const std::optional<Prescaler> clock = refresh_clock();
  if (!clock) return;
  const std::uint64_t pulses = clock->counts(from, board.now());
  if (refresh_cycle().pulses_to(registers_[rtcor]) <= pulses) match_.raise(cmf);
  registers_[rtcnt] = static_cast<std::uint8_t>(refresh_cycle().after(pulses));
}

States BusController::next_event(const Context& board) const {
  const std::optional<Prescaler> clock = refresh_clock();
  if (!clock || !bit(registers_[rtmcsr], 6) || match_.has(cmf)) return never;
  return clock->time_of(board.now(), refresh_cycle().pulses_to(registers_[rtcor]));
}

const char* BusController::dram_problem(const Ports& ports) const {
  if (registers_[drcra] >> 5 == 0) return "DRCRA.DRAS does not make area 2 DRAM";
  if (registers_[drcrb] >> 6 != 2) return "DRCRB.MXC does not select a 10-bit column address";
  if (!bit(registers_[drcrb], drcrb_refresh)) return "DRCRB.RCYCE does not enable refresh";
  if (!refresh_clock()) return "RTMCSR.CKS does not run the refresh timer";
  if (!bit(registers_[abwcr], dram_area)) return "ABWCR does not make area 2 eight bits wide";
  if (ports.direction(0x1) != 0xFF) return "P1DDR does not drive address lines A0-A7";
  if ((ports.direction(0x2) & 7) != 7) return "P2DDR does not drive address lines A8-A10";
  if (!bit(ports.direction(0x8), 2)) return "P8DDR does not drive CS2";
  return nullptr;
}

Cost BusController::dram_cost(const Ports& ports, std::uint32_t address) const {
  if (const char* const problem = dram_problem(ports)) {
    fault("DRAM at {:#010x} was used before set-up: {}", address, problem);
  }
  const unsigned waits = bit(registers_[astcr], dram_area) ? registers_[wcrl] >> 4 & 3 : 0;
  const unsigned first = 4 + waits + (registers_[drcrb] >> drcrb_long_precharge & 1) +
                         (registers_[drcrb] >> drcrb_ras_cas_wait & 1);
  const unsigned second = bit(registers_[drcra], drcra_burst) ? 2 + waits : first;
  return {first, first + second};
}

Cost BusController::ethernet_cost(const Ports& ports, std::uint32_t address) const {
  const char* problem = nullptr;
  if (!bit(registers_[abwcr], lan_area)) problem = "ABWCR does not make area 1 eight bits wide";
  if ((ports.direction(0x1) & 0x1F) != 0x1F) problem = "P1DDR does not drive address lines A0-A4";
  if (!bit(ports.direction(0x8), 3)) problem = "P8DDR does not drive CS1";
  if (problem != nullptr) {
    fault("the Ethernet controller at {:#010x} was used before set-up: {}", address, problem);
  }
  const unsigned byte = bit(registers_[astcr], lan_area) ? 3 + (registers_[wcrl] >> 2 & 3) : 2;
  return {byte, 2 * byte};
}

}  // namespace hinoki::simulator::aki_h8
