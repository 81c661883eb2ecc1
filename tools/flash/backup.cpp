#include "flash/backup.h"

#include <fmt/format.h>

#include "flash/bytes.h"
#include "flash/stage.h"
#include "image/srecord.h"
#include "link/packet.h"
#include "support/error.h"
#include "support/text.h"

namespace hinoki::flash {
namespace {

constexpr std::string_view backup_mark = "hinoki-backup";
constexpr std::string_view backup_version = "1";

// The text of the first record, if that is a header. The records are known to be well formed.
std::string header_text(std::string_view records) {
  constexpr std::size_t lead = 8;  // "S0", the count and the address
  std::string_view line = records.substr(records.find('S'));
  line = line.substr(0, line.find_first_of(" \t\r\n\x1a"));
  if (!line.starts_with("S0")) return "";
  return link::from_hex(line.substr(lead, line.size() - lead - 2));
}

}  // namespace

std::string format_backup(const image::Image& image) {
  const std::string text = fmt::format("{} {} {}", backup_mark, backup_version, image.board);
  std::string header = std::string{static_cast<char>(text.size() + 3), 0, 0} + text;
  header += static_cast<char>(~sum_of(header));
  const std::string records = image::format_srecords(image);
  return fmt::format("S0{:02X}{}", fmt::join(as_bytes(header), ""),
                     records.substr(records.find('\r')));
}

image::Image parse_backup(std::string_view text, std::string_view name) {
  image::Image image = image::parse_srecords(text, name);
  const std::vector<std::string> words = split(header_text(text), ' ');
  if (words.size() < 3 || words[0] != backup_mark) {
    throw Error("{}: this is not a backup that `hinoki flash` made", name);
  }
  if (words[1] != backup_version) {
    throw Error("{}: this backup has format {}, which needs a newer Hinoki", name,
                printable(words[1]));
  }
  image.board = printable(words[2]);
  return image;
}

}  // namespace hinoki::flash
