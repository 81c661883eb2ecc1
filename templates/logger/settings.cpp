#include "settings.h"

#include <hinoki/drivers/storage.h>
#include <hinoki/drivers/store.h>
#include <hinoki/mutex.h>

#include <mutex>

#include "kernel_id.h"

hinoki::Status Parameter::change(unsigned long wanted) {
  if (wanted < least || wanted > most) return hinoki::Status(E_PAR);
  hinoki::Mutex mutex(SETTINGS_LOCK);
  const std::lock_guard lock(mutex);
  const hinoki::Status stored = hinoki::Setting<uint16_t>(key).set(wanted);
  if (stored) value = wanted;
  return stored;
}

hinoki::Status load_settings() {
  hinoki::BlockDevice device;
  if (const auto opened = hinoki::open_storage(device); !opened) return opened;
  if (const auto opened = hinoki::open_store(device); !opened) return opened;
  for (Parameter* const parameter : parameters) {
    const auto found = hinoki::Setting<uint16_t>(parameter->key).get();
    if (found && *found >= parameter->least && *found <= parameter->most) parameter->value = *found;
  }
  return hinoki::Status(E_OK);
}
