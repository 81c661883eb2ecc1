// How a board's list is made, and how names and addresses are found in it.

#include <algorithm>

#include "simulator/core/board.h"
#include "support/error.h"

namespace hinoki::simulator {

Pin Board::add_pin(std::string name) {
  const std::vector<std::string>& names = pin_names();
  if (std::find(names.begin(), names.end(), name) != names.end()) {
    throw Error("the board has a pin '{}' already", name);
  }
  layout_.change().pin_names.push_back(std::move(name));
  return pins_.change().add();
}

Pin Board::add_pins(std::string_view prefix, unsigned count, unsigned digits) {
  const auto first = static_cast<Pin>(pin_names().size());
  for (unsigned number = 0; number < count; ++number) {
    add_pin(fmt::format("{}{:0{}}", prefix, number, digits));
  }
  return first;
}

Pin Board::pin(std::string_view name) const {
  const std::vector<std::string>& names = pin_names();
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw Error("the board has no pin '{}'", name);
  return static_cast<Pin>(found - names.begin());
}

std::uint16_t Board::add_slot(std::shared_ptr<Device> device, Copier copy,
                              const std::vector<Span>& spans, Lines lines) {
  constexpr std::size_t most_devices = 1000;
  if (slots_.size() == most_devices) throw Error("a board takes {} devices at most", most_devices);
  const auto index = static_cast<std::uint16_t>(slots_.size());
  Board grown = *this;
  grown.slots_.push_back({std::move(device), copy, lines, now_});
  for (const Span& span : spans) grown.map(span, index);
  if (lines.count != 0) grown.layout_.change().interrupting.push_back(index);
  Context context = grown.context_of(index);
  grown.touch(index).connect(context);
  grown.touch(index).reset(context, ResetKind::power_on);
  *this = std::move(grown);
  return index;
}

void Board::map(const Span& span, std::uint16_t device) {
  std::vector<Mapping>& mappings = layout_.change().mappings;
  const auto after = std::partition_point(mappings.begin(), mappings.end(), [&](const auto& each) {
    return each.span.first < span.first;
  });
  if (find(span.first) != nullptr ||
      (after != mappings.end() && after->span.first - span.first < span.size)) {
    throw Error("the board has another device within the {} bytes at {:#010x}", span.size,
                span.first);
  }
  mappings.insert(after, {span, device});
}

const Board::Mapping* Board::find(std::uint32_t address) const {
  const std::vector<Mapping>& mappings = layout_->mappings;
  const auto after = std::partition_point(mappings.begin(), mappings.end(), [&](const auto& each) {
    return each.span.first <= address;
  });
  if (after == mappings.begin()) return nullptr;
  const Mapping& candidate = after[-1];
  return address - candidate.span.first < candidate.span.size ? &candidate : nullptr;
}

unsigned Board::register_size(std::uint32_t address) const {
  const Mapping* const found = find(address);
  return found != nullptr ? found->span.width : 0;
}

const Board::Mapping& Board::decode(std::uint32_t address, unsigned size, bool writing,
                                    std::uint32_t shown) const {
  const char* const verb = writing ? "write to" : "read from";
  const Mapping* const found = find(address);
  if (found == nullptr) {
    basics_.refuse(verb, shown);
    throw BusError{{fmt::format("{} {:#010x}, where nothing is mapped", verb, shown)}};
  }
  const Span& span = found->span;
  const unsigned width = writing ? span.write_width : span.width;
  if (span.fit == Span::Fit::exact && size != width) {
    fault("{}-bit {} {} at {:#010x}, which needs {} bits", 8 * size, verb, span.name, shown,
          8 * width);
  }
  return *found;
}

std::uint32_t Board::read(std::uint32_t address, unsigned size, std::uint32_t shown) {
  const auto& [span, device] = decode(address, size, false, shown);
  if (span.fit == Span::Fit::split && size > 1) {
    const std::uint32_t high = read(address, 1, shown);
    return high << 8 * (size - 1) | read(address + 1, size - 1, shown + 1);
  }
  Context context = context_of(device);
  return touch(device).read(context, address - span.first + span.offset, size);
}

void Board::write(std::uint32_t address, unsigned size, std::uint32_t value, std::uint32_t shown) {
  const auto& [span, device] = decode(address, size, true, shown);
  if (span.fit == Span::Fit::split && size > 1) {
    const unsigned rest = 8 * (size - 1);
    write(address, 1, value >> rest, shown);
    write(address + 1, size - 1, value & ((1U << rest) - 1), shown + 1);
    return;
  }
  Context context = context_of(device);
  touch(device).write(context, address - span.first + span.offset, size, value);
}

std::vector<QueueInfo> Board::queues() const {
  std::vector<QueueInfo> all;
  for (const OwnedQueue& each : layout_->queues) all.push_back(each.info);
  return all;
}

Queue Board::queue(std::string_view name) const {
  for (std::size_t index = 0; index < layout_->queues.size(); ++index) {
    if (layout_->queues[index].info.name == name) return static_cast<Queue>(index);
  }
  throw Error("the board has no queue '{}'", name);
}

void Board::send(Queue queue, States time, Payload payload) {
  const QueueInfo& info = layout_->queues.at(static_cast<std::size_t>(queue)).info;
  const auto suits = [&](QueueKind kind) { return kind == info.kind; };
  const bool suitable = std::holds_alternative<std::string>(payload)
                            ? suits(QueueKind::bytes) || suits(QueueKind::frames)
                            : suits(std::holds_alternative<Level>(payload)   ? QueueKind::levels
                                    : std::holds_alternative<Volts>(payload) ? QueueKind::voltages
                                                                             : QueueKind::bytes);
  if (!suitable) throw Error("the queue '{}' does not take this kind of message", info.name);
  queues_.schedule({time, queue, std::move(payload)});
  next_event_ = std::min(next_event_, time);
}

std::size_t Board::backlog(Queue queue) const {
  const auto& [info, device] = layout_->queues.at(static_cast<std::size_t>(queue));
  return queues_.undelivered(queue, info.kind) + slots_[device].device->backlog(queue);
}

}  // namespace hinoki::simulator
