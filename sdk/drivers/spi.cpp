#include <t_config.h>

#include "drivers/buses.h"

namespace hinoki::drivers {
namespace {

const Bus* spi_controllers_bus;

Bus::Pins pins_of(const HinokiSpi& device) { return {device.sck, device.mosi, device.miso}; }
bool is_valid(const HinokiSpi& device) { return device.hertz >= 1000 && device.mode <= 3; }
bool clock_idles_high(const HinokiSpi& device) { return (device.mode & 2) != 0; }

bool is_open(const Bus& bus, const HinokiSpi& device) {
  return bus.is_on(pins_of(device)) && is_used_for(device.cs, PinUse::chip_select);
}

// One transfer, by the chip's own master or else on plain pins.
class SpiTransfer {
 public:
  SpiTransfer(const Bus& bus, const HinokiSpi& device)
      : device_(device), half_period_ns_(500'000'000 / device.hertz + 1) {
    write_pin(Pin(device.sck), clock_idles_high(device));
    if constexpr (HINOKI_HAS_SPI_CONTROLLER) {
      by_controller_ = board::spi_controller_suits(device) && bus.takes(spi_controllers_bus);
      if (by_controller_) board::spi_controller_start(device);
    }
    pause();
    write_pin(Pin(device.cs), false);
    pause();
  }

  ER exchange(const uint8_t* out, uint8_t* in, size_t size) const {
    for (size_t index = 0; index < size; ++index) {
      const int reply = exchange(out != nullptr ? out[index] : 0xff);
      if (reply < 0) return reply;
      if (in != nullptr) in[index] = reply;
    }
    return E_OK;
  }

  void pause() const {
    // Changing a pin takes longer than one turn of the delay's loop.
    if (half_period_ns_ > HINOKI_DELAY_LOOP_NS) sil_dly_nse(half_period_ns_);
  }

 private:
  int exchange(uint8_t byte) const {
    if constexpr (HINOKI_HAS_SPI_CONTROLLER) {
      if (by_controller_) {
        board::spi_controller_send(byte);
        int reply = -1;
        const ER error =
            await_device([&] { return (reply = board::spi_controller_receive()) >= 0; });
        return error != E_OK ? error : reply;
      }
    }
    return exchange_on_pins(byte);
  }

  uint8_t exchange_on_pins(uint8_t byte) const {
    const Pin clock(device_.sck);
    const Pin out(device_.mosi);
    const Pin in(device_.miso);
    const bool samples_late = (device_.mode & 1) != 0;
    const bool sampling_level = clock_idles_high(device_) == samples_late;
    uint8_t reply = 0;
    for (uint8_t bit = device_.lsb_first ? 0x01 : 0x80; bit != 0;
         bit = device_.lsb_first ? bit << 1 : bit >> 1) {
      if (samples_late) write_pin(clock, !sampling_level);
      write_pin(out, (byte & bit) != 0);
      pause();
      write_pin(clock, sampling_level);
      if (in.read()) reply |= bit;
      pause();
      if (!samples_late) write_pin(clock, !sampling_level);
    }
    return reply;
  }

  const HinokiSpi& device_;
  uint32_t half_period_ns_;
  bool by_controller_ = false;
};

void end_transfer(Bus& bus) {
  if (!bus.is_unsettled) return;
  write_pin(Pin(bus.selected_pin), true);
  if constexpr (HINOKI_HAS_SPI_CONTROLLER) {
    if (spi_controllers_bus == &bus) board::spi_controller_stop();
  }
  bus.is_unsettled = false;
}

ER take_bus_pins(Bus& bus, const HinokiSpi& device) {
  const unsigned pins[] = {device.sck, device.mosi, device.miso, device.cs};
  for (const unsigned* pin = pins; pin != pins + 3; ++pin) {
    const HinokiPinMode mode = *pin == device.miso ? HINOKI_PIN_INPUT : HINOKI_PIN_OUTPUT;
    if (const ER error = check_free(*pin, mode)) return error;
    for (const unsigned* other = pin + 1; other != pins + 4; ++other) {
      if (*other == *pin) return E_PAR;
    }
  }
  bus.pins = pins_of(device);
  bus.is_unsettled = false;
  take_pin(device.sck, PinUse::bus, HINOKI_PIN_OUTPUT, clock_idles_high(device));
  take_pin(device.mosi, PinUse::bus, HINOKI_PIN_OUTPUT, true);
  const bool has_pull_up = Pin(device.miso).has(HINOKI_PIN_INPUT_PULL_UP);
  take_pin(device.miso, PinUse::bus, has_pull_up ? HINOKI_PIN_INPUT_PULL_UP : HINOKI_PIN_INPUT);
  return E_OK;
}

}  // namespace
}  // namespace hinoki::drivers

using namespace hinoki;
using namespace hinoki::drivers;

ER hinoki_spi_open(const HinokiSpi* device) noexcept {
  if (const ER error = check_call()) return error;
  if (!is_valid(*device) || device->miso == Bus::no_pin) return E_PAR;
  const MaskedScope masked;
  if (const ER error = check_free(device->cs, HINOKI_PIN_OUTPUT)) return error;
  Bus* bus = Bus::find(pins_of(*device));
  if (bus == nullptr) {
    bus = Bus::find_unused();
    if (bus == nullptr) return E_NOID;
    if (const ER error = take_bus_pins(*bus, *device)) return error;
  }
  ++bus->users;
  take_pin(device->cs, PinUse::chip_select, HINOKI_PIN_OUTPUT, true);
  return E_OK;
}

ER hinoki_spi_close(const HinokiSpi* device) noexcept {
  if (const ER error = check_call()) return error;
  Bus* const bus = Bus::find(pins_of(*device));
  if (bus == nullptr) return E_OBJ;
  const Lock lock(bus->mutex);
  if (const ER error = lock.error()) return error;
  const MaskedScope masked;
  if (!is_open(*bus, *device)) return E_OBJ;
  end_transfer(*bus);
  free_pin(device->cs);
  if (--bus->users != 0) return E_OK;
  if (spi_controllers_bus == bus) spi_controllers_bus = nullptr;
  free_pin(device->sck);
  free_pin(device->mosi);
  free_pin(device->miso);
  return E_OK;
}

ER hinoki_spi_transfer(const HinokiSpi* device, const void* command, size_t command_size,
                       const void* out, void* in, size_t size, TMO milliseconds) noexcept {
  if (const ER error = check_call(milliseconds)) return error;
  if (!is_valid(*device)) return E_PAR;
  Bus* const bus = Bus::find(pins_of(*device));
  if (bus == nullptr) return E_OBJ;
  const Lock lock(bus->mutex, Limit(milliseconds));
  if (const ER error = lock.error()) return error;
  if (!is_open(*bus, *device)) return E_OBJ;

  end_transfer(*bus);
  bus->selected_pin = device->cs;
  kernel::compiler_barrier();
  bus->is_unsettled = true;
  const SpiTransfer transfer(*bus, *device);
  ER error = transfer.exchange(static_cast<const uint8_t*>(command), nullptr, command_size);
  if (error == E_OK) {
    error = transfer.exchange(static_cast<const uint8_t*>(out), static_cast<uint8_t*>(in), size);
  }
  transfer.pause();
  end_transfer(*bus);
  return error;
}
