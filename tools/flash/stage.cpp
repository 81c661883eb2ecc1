#include "flash/stage.h"

#include <algorithm>
#include <cctype>

#include "support/error.h"
#include "support/signals.h"
#include "support/status.h"

namespace hinoki::flash {

void Stage::run(const std::function<void(const Progress&)>& work) const {
  std::string name = verb;
  name.front() = static_cast<char>(std::tolower(name.front()));
  status(verb, subject);
  try {
    work([](std::size_t done, std::size_t total) {
      constexpr std::size_t width = 30;
      const std::size_t percent = 100 * done / std::max<std::size_t>(total, 1);
      progress(
          "", fmt::format("[{:<{}}] {}%", std::string(percent * width / 100, '='), width, percent));
    });
  } catch (const Interrupted&) {
    print_error(fmt::format("interrupted while {}\nnext: {}", name, advice));
    throw;
  } catch (const Error& error) {
    throw Error("{} failed: {}\nnext: {}", name, error.what(), advice);
  }
  end_progress();
}

std::string printable(std::string_view reply) {
  constexpr std::size_t longest = 200;
  std::string text;
  for (const char byte : reply.substr(0, longest)) text += byte >= ' ' && byte <= '~' ? byte : '?';
  return text;
}

}  // namespace hinoki::flash
