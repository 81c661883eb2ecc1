#include "simulator/core/storage.h"

#include <algorithm>
#include <cstring>

namespace hinoki::simulator {

Storage::Storage(std::span<const Area> areas) {
  std::size_t total = 0;
  for (const Area& area : areas) {
    banks_.push_back({&area, total, std::vector<bool>((area.size - 1) / chunk_size + 1)});
    total += area.size + page_size;
  }
  bytes_ = std::make_unique_for_overwrite<std::uint8_t[]>(total);  // NOLINT(*-c-arrays)
  // A spare page after each area lets a decoder look ahead of the last instruction.
  for (const Bank& bank : banks_) std::memset(&bytes_[bank.offset + bank.area->size], 0, page_size);
  saved_in_epoch_.resize(total / page_size);
}

void Storage::fill(Bank& bank, std::uint32_t chunk) {
  bank.chunk_filled[chunk] = true;
  const std::uint32_t start = chunk * chunk_size;
  std::memset(&bytes_[bank.offset + start],
              bank.area->kind == Area::Kind::flash ? 0xFF : power_on_byte,
              std::min(chunk_size, bank.area->size - start));
}

Storage::Place Storage::find(std::uint32_t physical_address, std::size_t size) {
  for (Bank& bank : banks_) {
    const std::uint32_t offset = physical_address - bank.area->first;
    if (offset >= bank.area->size) continue;
    std::uint32_t chunk = offset / chunk_size;
    for (; chunk < bank.chunk_filled.size() && std::size_t{chunk} * chunk_size < offset + size;
         ++chunk) {
      if (!bank.chunk_filled[chunk]) fill(bank, chunk);
    }
    return {bank.area, &bytes_[bank.offset + offset], offset % chunk_size,
            std::min(chunk * chunk_size, bank.area->size) - offset};
  }
  return {};
}

void Storage::lose_ram() {
  for (Bank& bank : banks_) {
    if (bank.area->kind == Area::Kind::flash) continue;
    for (std::uint32_t chunk = 0; chunk < bank.chunk_filled.size(); ++chunk) {
      if (!bank.chunk_filled[chunk]) continue;
      const std::uint32_t start = chunk * chunk_size;
      prepare_write(&bytes_[bank.offset + start], std::min(chunk_size, bank.area->size - start));
      fill(bank, chunk);
    }
  }
}

void Storage::prepare_write(const std::uint8_t* first, std::size_t size) {
  if (snapshots_.empty()) return;
  const auto offset = static_cast<std::size_t>(first - bytes_.get());
  for (std::size_t page = offset / page_size; page * page_size < offset + size; ++page) {
    if (saved_in_epoch_[page] == epoch_) continue;
    saved_in_epoch_[page] = epoch_;
    SavedPage& saved = undo_log_.emplace_back();
    saved.number = page;
    std::memcpy(saved.bytes.data(), &bytes_[page * page_size], page_size);
  }
}

void Storage::push_snapshot() {
  snapshots_.push_back(undo_log_.size());
  ++epoch_;
}

void Storage::restore_snapshot() {
  // Newest first: a page that was logged twice must end with its older contents.
  for (; undo_log_.size() > snapshots_.back(); undo_log_.pop_back()) {
    const SavedPage& saved = undo_log_.back();
    std::memcpy(&bytes_[saved.number * page_size], saved.bytes.data(), page_size);
  }
  ++epoch_;
}

void Storage::pop_snapshot() {
  snapshots_.pop_back();
  if (snapshots_.empty()) undo_log_.clear();
}

}  // namespace hinoki::simulator
