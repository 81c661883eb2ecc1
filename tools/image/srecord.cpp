#include "image/srecord.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <span>

#include "support/error.h"

namespace hinoki::image {
namespace {

// By record type. S4 is not defined.
constexpr std::array<std::size_t, 10> address_widths = {2, 2, 3, 4, 0, 2, 3, 4, 3, 2};
constexpr std::size_t bytes_per_record = 32;

struct Record {
  int type = 0;
  Segment content;
};

std::uint8_t byte_sum(std::span<const std::uint8_t> bytes) {
  return static_cast<std::uint8_t>(std::accumulate(bytes.begin(), bytes.end(), 0U));
}

std::string_view trim_record(std::string_view line) {
  // DOS tools end a file with Ctrl-Z.
  constexpr std::string_view blanks = " \t\r\x1a";
  line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
  return line.substr(0, line.find_last_not_of(blanks) + 1);
}

Record parse_record(std::string_view line) {
  if (line.size() < 2 || line[0] != 'S' || line[1] < '0' || line[1] > '9' || line[1] == '4') {
    throw Error("this is not an S-record; an image must be an ELF or S-record file");
  }
  Record record{.type = line[1] - '0', .content = {}};
  if (line.size() % 2 != 0) throw Error("the record has an odd number of digits");
  std::vector<std::uint8_t> bytes;
  for (std::size_t column = 2; column < line.size(); column += 2) {
    const char* const digits = &line[column];
    if (std::from_chars(digits, digits + 2, bytes.emplace_back(), 16).ptr != digits + 2) {
      throw Error("expected two hexadecimal digits at column {}", column + 1);
    }
  }
  const std::size_t width = address_widths.at(record.type);
  if (bytes.size() < width + 2) throw Error("the record is too short");
  if (bytes[0] != bytes.size() - 1) {
    throw Error("the record announces {} bytes but holds {}", bytes[0], bytes.size() - 1);
  }
  if (byte_sum(bytes) != 0xff) throw Error("the record's checksum is wrong");

  const auto body = std::span(bytes).subspan(1, bytes.size() - 2);
  for (const std::uint8_t byte : body.first(width)) {
    record.content.address = record.content.address << 8 | byte;
  }
  const auto data = body.subspan(width);
  record.content.bytes.assign(data.begin(), data.end());
  if (record.content.end() > std::uint64_t{1} << 32) throw Error("the data passes 4 GiB");
  return record;
}

void check_count(const Record& record, std::size_t data_records) {
  // Some tools let the count wrap, and some give it more bytes than its type has.
  std::uint64_t count = record.content.address;
  for (const std::uint8_t byte : record.content.bytes) count = count << 8 | byte;
  const std::size_t wrapped = data_records % (std::size_t{1} << 8 * address_widths.at(record.type));
  if (count == data_records || count == wrapped) return;
  throw Error("the count record announces {} data records, but there are {}", count, data_records);
}

std::string format_record(int type, std::uint32_t address, std::span<const std::uint8_t> data) {
  const std::size_t width = address_widths.at(type);
  std::vector<std::uint8_t> bytes{static_cast<std::uint8_t>(width + data.size() + 1)};
  for (std::size_t index = width; index-- > 0;) bytes.push_back(address >> (8 * index) & 0xff);
  for (const std::uint8_t byte : data) bytes.push_back(byte);
  bytes.push_back(0xff - byte_sum(bytes));
  std::string line = fmt::format("S{}", type);
  for (const std::uint8_t byte : bytes) line += fmt::format("{:02X}", byte);
  return line;
}

}  // namespace

Image parse_srecords(std::string_view text, std::string_view name) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  Image image;
  std::vector<Segment> pieces;
  std::size_t data_records = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::size_t length = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trim_record(text.substr(0, length));
    text.remove_prefix(length);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    if (line.empty()) continue;
    try {
      Record record = parse_record(line);
      if (record.type >= 7) {
        image.entry = record.content.address;
        data_records = 0;  // Files may have been joined, each with a count of its own.
      } else if (record.type >= 5) {
        check_count(record, data_records);
      } else if (record.type >= 1) {
        ++data_records;
        pieces.push_back(std::move(record.content));
        image.entry.reset();
      }
    } catch (const Error& error) {
      throw Error("{}:{}: {}", name, number, error.what());
    }
  }
  try {
    image.segments = merge_segments(std::move(pieces));
  } catch (const Error& error) {
    throw Error("{}: {}", name, error.what());
  }
  if (image.segments.empty()) throw Error("{}: the file holds no data", name);
  if (!image.entry) throw Error("{}: the file is cut short: it has no S7, S8 or S9 record", name);
  return image;
}

std::string format_srecords(const Image& image, std::string_view line_end) {
  const std::uint32_t entry = image.entry.value_or(0);
  const bool wide =
      entry >= 1U << 24 || (!image.segments.empty() && image.segments.back().end() > 1U << 24);
  std::string text = format_record(0, 0, {}).append(line_end);
  for (const Segment& segment : image.segments) {
    std::uint32_t address = segment.address;
    for (std::span rest(segment.bytes); !rest.empty();) {
      const auto data = rest.first(std::min(rest.size(), bytes_per_record));
      text.append(format_record(wide ? 3 : 2, address, data)).append(line_end);
      address += data.size();
      rest = rest.subspan(data.size());
    }
  }
  return text.append(format_record(wide ? 7 : 8, entry, {})).append(line_end);
}

}  // namespace hinoki::image
