#include "flash/boundary_scan.h"

#include <algorithm>

#include "flash/pieces.h"
#include "flash/scan_bus.h"
#include "link/packet.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::flash {
namespace {

constexpr const char* scan_advice =
    "check the adapter, the JTAG cable and the board's power, and try again";

class ScannedFlash : public Memory {
 public:
  ScannedFlash(const Target& target, const std::string& adapter)
      : base_(target.flash.start), openocd_(target, adapter), bus_(openocd_), chip_(bus_) {
    const FlashGeometry& geometry = chip_.geometry();
    status("Found", fmt::format("{} of flash in {} sectors, with {} commands",
                                byte_size(geometry.size), geometry.sectors.size(),
                                geometry.commands == CommandSet::amd ? "AMD" : "Intel"));
  }

  [[nodiscard]] std::string advice() const override { return scan_advice; }

  std::string read(const Range& range, const Progress& progress) override {
    std::string bytes;
    while (bytes.size() < range.size) {
      progress(bytes.size(), range.size);
      const std::size_t size = std::min<std::size_t>(piece_size, range.size - bytes.size());
      for (const auto word : bus_.read((range.start - base_ + bytes.size()) / 2, size / 2)) {
        bytes += link::word_to_bytes(word, false).substr(0, 2);
      }
    }
    return bytes;
  }

  void write(const image::Image& image, const Range& allowed, const Progress& progress) override {
    for (const Range& sector : sectors_under(image, allowed)) chip_.erase(sector);
    for_each_piece(padded(image, 2), piece_size, progress,
                   [&](std::uint32_t address, std::string_view bytes) {
                     chip_.program(address - base_, bytes);
                   });
  }

  void verify(const image::Image& image, const Progress& progress) override {
    for_each_piece(padded(image, 2), piece_size, progress,
                   [&](std::uint32_t address, std::string_view bytes) { compare(address, bytes); });
  }

 private:
  static constexpr std::uint32_t piece_size = 1024;

  void compare(std::uint32_t address, std::string_view bytes) {
    try {
      bus_.expect((address - base_) / 2, bytes);
    } catch (const Error&) {
      // The slow way tells which byte it is, or that only the comparison was disturbed.
      const Range range{address, static_cast<std::uint32_t>(bytes.size())};
      require_equal(address, read(range, unseen), bytes);
    }
  }

  [[nodiscard]] std::vector<Range> sectors_under(const image::Image& image,
                                                 const Range& allowed) const {
    if (!Range{base_, chip_.geometry().size}.holds(image)) {
      throw Error("the image does not fit this flash; nothing was erased");
    }
    std::vector<Range> sectors;
    for (const Range& sector : chip_.geometry().sectors) {
      const Range mapped{base_ + sector.start, sector.size};
      const auto touches = [&](const image::Segment& segment) {
        return segment.address < mapped.end() && segment.end() > mapped.start;
      };
      if (std::ranges::none_of(image.segments, touches)) continue;
      if (!allowed.holds(mapped.start, mapped.size)) {
        throw Error("the sector at {} reaches outside {}; nothing was erased", mapped.text(),
                    allowed.text());
      }
      sectors.push_back(sector);
    }
    return sectors;
  }

  std::uint32_t base_;
  OpenOcd openocd_;
  ScanBus bus_;
  NorFlash chip_;
};

}  // namespace

std::unique_ptr<Memory> connect_boundary_scan(const Target& target, const std::string& adapter) {
  std::unique_ptr<Memory> memory;
  Stage{"Attaching", "through OpenOCD to " + adapter, scan_advice}.run(
      [&](const Progress&) { memory = std::make_unique<ScannedFlash>(target, adapter); });
  return memory;
}

}  // namespace hinoki::flash
