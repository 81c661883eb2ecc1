#include "simulator/armv6m/nvic.h"

#include <bit>

namespace hinoki::simulator::armv6m {
namespace {

using exception::first_irq;

enum Offset : std::uint16_t {
  actlr = 0x008,
  sys_tick = 0x010,
  iser = 0x100,
  icer = 0x180,
  ispr = 0x200,
  icpr = 0x280,
  ipr = 0x400,
  cpuid = 0xD00,
  icsr = 0xD04,
  vtor = 0xD08,
  aircr = 0xD0C,
  scr = 0xD10,
  ccr = 0xD14,
  shpr2 = 0xD1C,
  shpr3 = 0xD20,
  shcsr = 0xD24,
};

constexpr std::uint64_t only(unsigned number) { return std::uint64_t{1} << number; }

constexpr std::uint64_t always_enabled = only(first_irq) - 1;
constexpr std::uint64_t all_irqs = only(exception::count) - only(first_irq);
constexpr std::uint64_t with_priority =
    all_irqs | only(exception::supervisor_call) | only(exception::pend_sv);

/// The first of the four exceptions whose priorities a register holds.
std::optional<unsigned> priorities_at(std::uint32_t offset) {
  if (offset - ipr < 32) return first_irq + offset - ipr;
  if (offset == shpr2 || offset == shpr3) return 8 + offset - shpr2;
  return std::nullopt;
}

[[noreturn]] void refuse_system_register(const char* verb, std::uint32_t offset) {
  const char* const why = offset - sys_tick < 16 ? "in SysTick, which this chip does not have"
                          : offset == vtor       ? "VTOR, which a Cortex-M0 does not have"
                                                 : "a register of the CPU that is not modelled";
  fault("{} {:#010x}, {}", verb, Nvic::span.first + offset, why);
}

}  // namespace

void Nvic::reset(Context& /*board*/, ResetKind /*kind*/) {
  lines_ = latched_ = 0;
  enabled_ = always_enabled;
  scr_ = 0;
}

void Nvic::latch(std::uint64_t exceptions) {
  const bool event_on_pending = bit(scr_, 4);
  if (event_on_pending && (exceptions & ~pending()) != 0) cpu_->event = true;
  latched_ |= exceptions;
}

void Nvic::lines_changed(std::uint64_t lines) {
  const std::uint64_t now_active = lines << first_irq;
  latch((now_active & ~lines_) | pending());
  lines_ = now_active;
}

Request Nvic::select(std::uint64_t /*lines*/) const {
  Request best;
  for (std::uint64_t rest = pending() & enabled_; rest != 0; rest &= rest - 1) {
    const auto number = static_cast<unsigned>(std::countr_zero(rest));
    if (cpu_->levels[number] > best.level) best = {number, cpu_->levels[number]};
  }
  return best;
}

Request Nvic::request_of(unsigned line) const {
  return {first_irq + line, cpu_->levels[first_irq + line]};
}

std::optional<unsigned> Nvic::line_of(unsigned number) const {
  if (number < first_irq || number >= exception::count) return std::nullopt;
  return number - first_irq;
}

void Nvic::acknowledge(Context& /*board*/, unsigned number) { latched_ &= ~only(number); }

bool Nvic::raise(unsigned number) {
  if (!line_of(number) && number != exception::nmi && number != exception::pend_sv) return false;
  latch(only(number));
  return true;
}

std::uint32_t Nvic::read_state() const {
  const auto flag = [&](std::uint64_t exceptions, unsigned place) {
    return (pending() & exceptions) != 0 ? 1U << place : 0;
  };
  return flag(only(exception::nmi), 31) | flag(only(exception::pend_sv), 28) | flag(all_irqs, 22) |
         select(0).number << 12 | cpu_->ipsr;
}

void Nvic::write_state(std::uint32_t value) {
  if (bit(value, 31)) latch(only(exception::nmi));
  if (bit(value, 28)) latch(only(exception::pend_sv));
  if (bit(value, 27)) latched_ &= ~only(exception::pend_sv);
  if (bit(value, 26)) fault("SysTick was made pending, but this chip does not have it");
}

std::uint32_t Nvic::read(Context& /*board*/, std::uint32_t offset, unsigned /*size*/) {
  if (const std::optional<unsigned> first = priorities_at(offset)) {
    std::uint32_t value = 0;
    for (unsigned byte = 0; byte < 4; ++byte) {
      value |= (highest_masked_level - cpu_->levels[*first + byte]) << (8 * byte + 6);
    }
    return value;
  }
  switch (offset) {
    case iser:
    case icer:
      return enabled_ >> first_irq;
    case ispr:
    case icpr:
      return pending() >> first_irq;
    case cpuid:
      return 0x410CC200;
    case icsr:
      return read_state();
    case aircr:
      return 0xFA050000;
    case scr:
      return scr_;
    case ccr:
      return 0x208;  // Frames are aligned to 8 bytes, and unaligned accesses fault.
    case actlr:
    case vtor:
    case shcsr:
      return 0;
    default:
      refuse_system_register("read from", offset);
  }
}

void Nvic::write(Context& /*board*/, std::uint32_t offset, unsigned /*size*/, std::uint32_t value) {
  if (const std::optional<unsigned> first = priorities_at(offset)) {
    for (unsigned byte = 0; byte < 4; ++byte) {
      if (!bit(with_priority, *first + byte)) continue;
      cpu_->levels[*first + byte] = highest_masked_level - (value >> (8 * byte + 6) & 3);
    }
    cpu_->rank_active_handlers();
    return;
  }
  const std::uint64_t irqs = std::uint64_t{value} << first_irq;
  switch (offset) {
    case iser:
      enabled_ |= irqs;
      break;
    case icer:
      enabled_ &= ~irqs;
      break;
    case ispr:
      latch(irqs);
      break;
    case icpr:
      latched_ &= ~irqs;
      break;
    case icsr:
      write_state(value);
      break;
    case aircr:
      if (value >> 16 != 0x05FA) fault("AIRCR ignores the write of {:#x}: it needs its key", value);
      if (bit(value, 2)) throw ChipReset{ResetKind::manual, "the program asked for it", true};
      break;
    case scr:
      scr_ = value & 0x16;
      cpu_->sleeps_on_exit = bit(value, 1);
      break;
    default:
      refuse_system_register("write to", offset);
  }
}

}  // namespace hinoki::simulator::armv6m
