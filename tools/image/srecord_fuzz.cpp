// An S-record file.
#include "image/srecord.h"
#include "support/fuzzing.h"

namespace {

/// Chance rarely mends a checksum, so this does, for lines that end in "??".
std::string with_checksums(std::string text) {
  for (std::size_t mark = 0; (mark = text.find("??", mark)) != std::string::npos;) {
    unsigned sum = 0;
    for (std::size_t at = text.rfind('\n', mark) + 3; at < mark; at += 2) {
      sum += std::strtoul(text.substr(at, 2).c_str(), nullptr, 16);
    }
    text.replace(mark, 2, fmt::format("{:02X}", ~sum & 0xff));
  }
  return text;
}

}  // namespace

void hinoki::fuzzing::try_input(std::string_view input) {
  image::Image read;
  if (!accepts([&] { read = image::parse_srecords(input, "file"); }) &&
      !accepts([&] { read = image::parse_srecords(with_checksums(std::string(input)), "file"); })) {
    return;
  }
  for (std::size_t index = 1; index < read.segments.size(); ++index) {
    require(read.segments[index - 1].end() < read.segments[index].address, "segments are apart");
  }
  const image::Image again = image::parse_srecords(image::format_srecords(read), "copy");
  require(again.segments == read.segments && again.entry == read.entry, "a copy reads the same");
}
