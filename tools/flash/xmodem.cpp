#include "flash/xmodem.h"

#include "flash/bytes.h"

namespace hinoki::flash {
namespace {

constexpr char start_of_long_block = 0x02;
constexpr char end_of_transfer = 0x04;
constexpr char block_accepted = 0x06;
constexpr char block_wanted = 0x15;
constexpr char cancel = 0x18;
constexpr char filler = 0x1a;
constexpr std::chrono::seconds answer_time{10};

char next_answer(link::Stream& link) {
  const auto deadline = link::Clock::now() + answer_time;
  while (link::Clock::now() < deadline) {
    const char byte = static_cast<char>(link.read_byte(link::time_left(deadline)).value_or(0));
    if (byte == block_accepted || byte == block_wanted || byte == cancel) return byte;
  }
  throw link::TimedOut("no answer from {}", link.name());
}

bool deliver(link::Stream& link, const std::string& block) {
  constexpr int most_attempts = 10;
  char answer = block_wanted;
  for (int attempt = 0; attempt < most_attempts && answer == block_wanted; ++attempt) {
    link.write(block, answer_time);
    answer = next_answer(link);
  }
  return answer == block_accepted;
}

}  // namespace

bool send_xmodem(link::Stream& link, std::string_view data, const Progress& progress) {
  constexpr std::size_t block_size = 1024;
  if (next_answer(link) != block_wanted) return false;
  link.discard_input();
  for (std::size_t done = 0; done < data.size(); done += block_size) {
    progress(done, data.size());
    std::string content(data.substr(done, block_size));
    content.resize(block_size, filler);
    const auto number = static_cast<char>(done / block_size + 1);
    const std::string header{start_of_long_block, number, static_cast<char>(~number)};
    if (!deliver(link, header + content + static_cast<char>(sum_of(content)))) return false;
  }
  return deliver(link, {end_of_transfer});
}

}  // namespace hinoki::flash
