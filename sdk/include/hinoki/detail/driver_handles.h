// What the drivers' typed handles are built from.
#pragma once

#include <hinoki/result.h>
#include <hinoki/timeout.h>

#include <span>

namespace hinoki {

/// Bytes to send, and room for bytes to receive.
using Bytes = std::span<const uint8_t>;
using Buffer = std::span<uint8_t>;

namespace detail {

template <class Count>
HINOKI_INLINE_ inline Result<Count> counted(ER_UINT result) {
  return result < 0 ? Result<Count>(result) : Result<Count>(E_OK, static_cast<Count>(result));
}

// Names a pin. It owns nothing, so it can be copied freely.
class PinHandle {
 public:
  constexpr explicit PinHandle(unsigned pin) : pin_(pin) {}
  /// The HINOKI_PIN, for the C calls.
  constexpr unsigned pin() const { return pin_; }

 private:
  unsigned pin_;
};

}  // namespace detail
}  // namespace hinoki
