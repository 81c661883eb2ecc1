// Settings that outlast a power cut at any moment. These calls are for tasks, and wait for each
// other. They pass on the device's errors. See docs/drivers.md.
#pragma once

#include <hinoki/drivers/block_device.h>

/// The most keys that have a value at one time, and the most bytes in a value.
#define HINOKI_STORE_MAX_KEYS 64
#define HINOKI_STORE_MAX_VALUE 255

#ifdef __cplusplus
extern "C" {
#endif

/// How full the store is, and how it has fared.
struct HinokiStoreState {
  uint32_t keys;
  uint32_t used_bytes;  ///< What the values take on the device
  uint32_t most_bytes;  ///< What they may take
  uint32_t generation;  ///< How many banks have been begun, which is the measure of wear
  uint32_t damaged;     ///< Places in the present bank that have gone bad, each losing a write
};

/// Finds the settings on a device, whose description it copies. It writes nothing. A device that
/// holds something else counts as empty, and is overwritten by the first hinoki_store_set. E_NOSPT
/// if it holds a store of a later format or another layout, E_PAR if it is too small for two banks
/// or its unit is above 128 bytes. There is one store: opening it again changes its device.
ER hinoki_store_open(const struct HinokiBlockDevice* device) HINOKI_NOEXCEPT;
/// Copies a key's value, and gives its size. E_NOEXS if it has none, E_PAR if `size` is too small,
/// E_SYS if it has gone bad since the store was opened, E_OBJ if that is not open.
ER_UINT hinoki_store_get(uint16_t key, void* value, size_t size) HINOKI_NOEXCEPT;
/// Gives a key a value of 1 to HINOKI_STORE_MAX_VALUE bytes. Once it returns E_OK, the value is
/// safe. If it fails or is cut short, the key has its old value or the new. Setting the same value
/// again writes nothing. E_NOMEM if the store is full.
ER hinoki_store_set(uint16_t key, const void* value, size_t size) HINOKI_NOEXCEPT;
/// Takes a key's value away, as safely. E_NOEXS if it has none.
ER hinoki_store_remove(uint16_t key) HINOKI_NOEXCEPT;
/// Takes every value away, or after a power cut perhaps none.
ER hinoki_store_clear(void) HINOKI_NOEXCEPT;
/// Tells how full the store is.
ER hinoki_store_state(struct HinokiStoreState* state) HINOKI_NOEXCEPT;

#ifdef __cplusplus
}
#endif

#if HINOKI_HANDLES_
extern "C++" {
namespace hinoki {

/// Finds the settings on a device, as hinoki_store_open does.
inline Status open_store(const HinokiBlockDevice& device) {
  return Status(hinoki_store_open(&device));
}

/// One key of the store, whose value is plain data.
template <class Value>
class Setting {
  static_assert(std::is_trivially_copyable_v<Value> && !std::is_pointer_v<Value> &&
                    sizeof(Value) <= HINOKI_STORE_MAX_VALUE,
                "a setting is plain data of at most 255 bytes");

 public:
  constexpr explicit Setting(uint16_t key) : key_(key) {}
  /// The key, for the C calls.
  constexpr uint16_t key() const { return key_; }

  /// The value. E_NOEXS if there is none, E_PAR if it was stored with another size.
  Result<Value> get() const {
    Value value{};
    const ER_UINT size = hinoki_store_get(key_, &value, sizeof value);
    return detail::result(size < 0 ? size : size == sizeof value ? E_OK : E_PAR, value);
  }
  /// Stores the value, as hinoki_store_set does.
  Status set(const Value& value) const {
    return Status(hinoki_store_set(key_, &value, sizeof value));
  }
  /// Takes it away.
  Status remove() const { return Status(hinoki_store_remove(key_)); }

 private:
  uint16_t key_;
};

}  // namespace hinoki
}
#endif
