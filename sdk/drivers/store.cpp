// The device is a ring of banks, of which the one with the highest generation holds every setting.
// A change is a record added to it. When it is full, the latest records move to the next bank,
// whose header is written last. So no write ever touches what the store would need after a cut.
#include "drivers/chip.h"
#include "drivers/store_format.h"

#include <hinoki/drivers/store.h>
#include <string.h>

namespace hinoki::drivers {
namespace {

using store_format::BankHeader;
using store_format::Record;

class Store {
 public:
  ER open(const HinokiBlockDevice& device);
  // Every other call begins with this.
  ER prepare() { return !is_open_ ? E_OBJ : is_current_ ? E_OK : mount(); }

  ER_UINT get(uint16_t key, void* value, size_t size);
  // An empty value removes the key.
  ER change(uint16_t key, const void* value, uint8_t size);
  ER clear();
  HinokiStoreState state() const {
    return {key_count_, used_bytes(), bank_size_ - first_offset(), generation_, damaged_};
  }

 private:
  static constexpr uint32_t usual_bank_size = 4096;
  static constexpr uint32_t least_alignment = 4;

  struct Entry {
    uint16_t key;
    uint16_t place;  // in steps of least_alignment
    uint8_t size;
  };

  uint32_t aligned(uint32_t size) const { return (size + alignment_ - 1) & -uint32_t{alignment_}; }
  uint32_t span(unsigned value_size) const { return aligned(Record::header_size + value_size); }
  uint32_t first_offset() const { return aligned(BankHeader::size); }
  uint32_t used_bytes() const;

  Entry* find(uint16_t key);
  void note(uint16_t key, uint8_t size, uint32_t offset);
  void forget(Entry& entry) { entry = entries_[--key_count_]; }

  // From here until finish(), the index may differ from the device.
  void begin() {
    is_current_ = false;
    kernel::compiler_barrier();
  }
  ER finish(ER result) {
    kernel::compiler_barrier();
    is_current_ = result == E_OK;
    return result;
  }

  ER_UINT load_record(uint32_t bank, uint32_t offset, uint32_t generation);
  ER load_entry(const Entry& entry);
  ER program(uint32_t address, uint32_t size);
  ER append(uint32_t bank, uint32_t generation);
  ER find_newest_bank();
  ER mount();
  ER empty_bank(uint32_t bank, uint32_t generation);
  ER move_on(uint16_t key, const void* value, uint8_t size);

  HinokiBlockDevice device_;
  bool is_open_;
  bool is_current_;
  // Flash that a write has spoilt cannot be written again.
  bool is_spoilt_;
  uint8_t key_count_;
  uint16_t alignment_;
  uint32_t bank_size_;
  uint32_t ring_size_;
  uint32_t bank_;        // its address
  uint32_t generation_;  // 0 while there is no bank
  uint32_t end_;
  uint32_t damaged_;
  Entry entries_[HINOKI_STORE_MAX_KEYS];
  Record record_;
};

uint32_t Store::used_bytes() const {
  uint32_t used = 0;
  for (unsigned index = 0; index < key_count_; ++index) used += span(entries_[index].size);
  return used;
}

Store::Entry* Store::find(uint16_t key) {
  for (Entry* entry = entries_; entry != entries_ + key_count_; ++entry) {
    if (entry->key == key) return entry;
  }
  return nullptr;
}

void Store::note(uint16_t key, uint8_t size, uint32_t offset) {
  Entry* entry = find(key);
  if (size == 0) {
    if (entry != nullptr) forget(*entry);
    return;
  }
  if (entry == nullptr && key_count_ < HINOKI_STORE_MAX_KEYS) entry = &entries_[key_count_++];
  if (entry != nullptr) *entry = {key, static_cast<uint16_t>(offset / least_alignment), size};
}

// Gives the room that the record takes, or 0 if there is none there.
ER_UINT Store::load_record(uint32_t bank, uint32_t offset, uint32_t generation) {
  const uint32_t address = bank + offset;
  ER error = hinoki_block_read(&device_, address, record_.bytes, Record::header_size);
  if (error != E_OK) return error;
  const uint32_t taken = span(record_.value_size());
  if (!record_.may_be_of(generation) || taken > bank_size_ - offset) return 0;
  error = hinoki_block_read(&device_, address + Record::header_size, record_.value(),
                            record_.value_size());
  if (error != E_OK) return error;
  return record_.is_of(generation) ? static_cast<ER_UINT>(taken) : 0;
}

ER Store::load_entry(const Entry& entry) {
  const ER_UINT taken = load_record(bank_, entry.place * least_alignment, generation_);
  return taken > 0 ? E_OK : taken < 0 ? taken : E_SYS;
}

// Pads what the buffer holds.
ER Store::program(uint32_t address, uint32_t size) {
  memset(record_.bytes + size, 0xff, aligned(size) - size);
  return hinoki_block_program(&device_, address, record_.bytes, aligned(size));
}

ER Store::append(uint32_t bank, uint32_t generation) {
  record_.seal(generation);
  const uint8_t size = record_.value_size();
  if (const ER error = program(bank + end_, Record::header_size + size)) return error;
  note(record_.key(), size, end_);
  end_ += span(size);
  return E_OK;
}

ER Store::find_newest_bank() {
  generation_ = 0;
  bank_ = ring_size_ - bank_size_;
  for (uint32_t bank = 0; bank < ring_size_; bank += bank_size_) {
    const ER error = hinoki_block_read(&device_, bank, record_.bytes, BankHeader::size);
    if (error != E_OK) return error;
    BankHeader header;
    if (!header.decode(record_.bytes)) continue;
    if (header.version != BankHeader::present_version || header.alignment != alignment_ ||
        header.bank_size != bank_size_) {
      return E_NOSPT;
    }
    if (header.generation <= generation_) continue;
    generation_ = header.generation;
    bank_ = bank;
  }
  return E_OK;
}

// It reads on past what is no record, so that one that has gone bad does not hide the later ones.
ER Store::mount() {
  begin();
  key_count_ = 0;
  damaged_ = 0;
  end_ = first_offset();
  if (const ER error = find_newest_bank()) return error;
  uint32_t written_end = end_;
  for (uint32_t offset = end_; generation_ != 0 && offset + Record::header_size <= bank_size_;) {
    const ER_UINT taken = load_record(bank_, offset, generation_);
    if (taken < 0) return taken;
    if (taken > 0) {
      note(record_.key(), record_.value_size(), offset);
      if (offset != end_) ++damaged_;
      written_end = end_ = offset += taken;
      continue;
    }
    offset += alignment_;
    if (!record_.has_blank_header()) written_end = offset;
    if (offset - written_end > Record::longest) break;
  }
  if (written_end != end_ && !device_.overwrites) is_spoilt_ = true;
  return finish(E_OK);
}

ER Store::empty_bank(uint32_t bank, uint32_t generation) {
  if (!device_.overwrites) {
    for (uint32_t offset = 0; offset < bank_size_; offset += device_.block_size) {
      const ER error = hinoki_block_erase(&device_, (bank + offset) / device_.block_size);
      if (error != E_OK) return error;
    }
    return E_OK;
  }
  // Only a move that was cut short can have left records that would pass for new ones.
  for (uint32_t offset = first_offset(); offset + Record::header_size <= bank_size_;
       offset += alignment_) {
    const ER_UINT taken = load_record(bank, offset, generation);
    if (taken < 0) return taken;
    if (taken == 0) continue;
    memset(record_.bytes, 0, Record::header_size);
    if (const ER error = program(bank + offset, Record::header_size)) return error;
  }
  return E_OK;
}

// Fills the next bank with the other keys and this one's value, and makes it the newest.
ER Store::move_on(uint16_t key, const void* value, uint8_t size) {
  const uint32_t bank = bank_ + bank_size_ == ring_size_ ? 0 : bank_ + bank_size_;
  const uint32_t generation = generation_ + 1;
  if (const ER error = empty_bank(bank, generation)) return error;
  note(key, 0, 0);
  end_ = first_offset();
  for (unsigned index = 0; index < key_count_; ++index) {
    if (const ER error = load_entry(entries_[index])) return error;
    if (const ER error = append(bank, generation)) return error;
  }
  if (size != 0) {
    record_.begin(key, size);
    memcpy(record_.value(), value, size);
    if (const ER error = append(bank, generation)) return error;
  }
  BankHeader{BankHeader::present_version, alignment_, bank_size_, generation}.encode(record_.bytes);
  if (const ER error = program(bank, BankHeader::size)) return error;
  bank_ = bank;
  generation_ = generation;
  damaged_ = 0;
  is_spoilt_ = false;
  return E_OK;
}

ER Store::open(const HinokiBlockDevice& device) {
  constexpr uint32_t largest_unit = 128;
  constexpr uint32_t largest_bank = (UINT16_MAX + 1) * least_alignment;
  const uint32_t unit = device.unit_size;
  const uint32_t block = device.block_size;
  if (unit == 0 || unit > largest_unit || (unit & (unit - 1)) != 0 || block == 0 ||
      block > largest_bank || block % unit != 0 || device.block_count < 2) {
    return E_PAR;
  }
  uint32_t blocks = usual_bank_size / block;
  if (blocks > device.block_count / 2) blocks = device.block_count / 2;
  if (blocks == 0) blocks = 1;
  if (blocks * block < largest_unit + Record::longest) return E_PAR;

  is_open_ = false;
  begin();
  device_ = device;
  alignment_ = unit > least_alignment ? unit : least_alignment;
  bank_size_ = blocks * block;
  ring_size_ = device.block_count / blocks * bank_size_;
  is_spoilt_ = false;
  const ER error = mount();
  is_open_ = error == E_OK;
  return error;
}

ER_UINT Store::get(uint16_t key, void* value, size_t size) {
  const Entry* const entry = find(key);
  if (entry == nullptr) return E_NOEXS;
  if (size < entry->size) return E_PAR;
  if (const ER error = load_entry(*entry)) return error;
  memcpy(value, record_.value(), entry->size);
  return entry->size;
}

ER Store::change(uint16_t key, const void* value, uint8_t size) {
  const Entry* const old = find(key);
  if (old == nullptr && size == 0) return E_NOEXS;
  if (old == nullptr && key_count_ == HINOKI_STORE_MAX_KEYS) return E_NOMEM;
  if (old != nullptr && old->size == size && load_entry(*old) == E_OK &&
      memcmp(record_.value(), value, size) == 0) {
    return E_OK;
  }
  const uint32_t others = used_bytes() - (old != nullptr ? span(old->size) : 0);
  if (size != 0 && first_offset() + others + span(size) > bank_size_) return E_NOMEM;

  begin();
  if (generation_ == 0 || is_spoilt_ || end_ + span(size) > bank_size_) {
    return finish(move_on(key, value, size));
  }
  record_.begin(key, size);
  if (size != 0) memcpy(record_.value(), value, size);
  const ER error = append(bank_, generation_);
  if (error == E_SYS) is_spoilt_ = true;
  return finish(error);
}

ER Store::clear() {
  if (key_count_ == 0) return E_OK;
  begin();
  key_count_ = 0;
  return finish(move_on(0, nullptr, 0));
}

Store the_store;
constinit kernel::Mutex store_user{};

template <class Action>
ER with_store(Action action) {
  if (const ER error = check_call()) return error;
  const Lock lock(store_user);
  if (const ER error = lock.error()) return error;
  if (const ER error = the_store.prepare()) return error;
  return action();
}

}  // namespace
}  // namespace hinoki::drivers

using namespace hinoki::drivers;

ER hinoki_store_open(const HinokiBlockDevice* device) noexcept {
  if (const ER error = check_call()) return error;
  const Lock lock(store_user);
  return lock.error() != E_OK ? lock.error() : the_store.open(*device);
}

ER_UINT hinoki_store_get(uint16_t key, void* value, size_t size) noexcept {
  return with_store([&] { return the_store.get(key, value, size); });
}

ER hinoki_store_set(uint16_t key, const void* value, size_t size) noexcept {
  if (size == 0 || size > HINOKI_STORE_MAX_VALUE) return E_PAR;
  return with_store([&] { return the_store.change(key, value, size); });
}

ER hinoki_store_remove(uint16_t key) noexcept {
  return with_store([&] { return the_store.change(key, nullptr, 0); });
}

ER hinoki_store_clear() noexcept {
  return with_store([] { return the_store.clear(); });
}

ER hinoki_store_state(HinokiStoreState* state) noexcept {
  return with_store([&] {
    *state = the_store.state();
    return E_OK;
  });
}
