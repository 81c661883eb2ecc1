#include <nlohmann/json.hpp>

#include "cli/app_options.h"
#include "size/sizes.h"
#include "size/why.h"
#include "support/json.h"

namespace hinoki::cli::size_command {
namespace {

void explain(const builder::Result& built, const std::string& symbol, bool json) {
  const std::vector<std::string> chain =
      size::why_linked(image::ElfFile(built.relocated_elf), symbol);
  if (json) {
    fmt::print("{}\n", json_text({{"type", "why"}, {"chain", chain}}));
    return;
  }
  for (const std::string& link : chain) {
    fmt::print("{}{}\n", &link == &chain.front() ? "" : "  needs ", link);
  }
}

int run(const Arguments& arguments) {
  const bool json = arguments.has("--json");
  const long symbols = arguments.integer("--symbols", 0, 1'000'000).value_or(15);
  const bool compared = arguments.has("--compare");
  const size::Sizes earlier =
      compared ? size::read_sizes(arguments.text("--compare")) : size::Sizes{};
  const builder::Result built =
      build_app(arguments, {}, StackVerdict::as_set,
                arguments.has("--why") ? builder::Extra::relocations : builder::Extra::none);
  if (arguments.has("--why")) {
    explain(built, arguments.text("--why"), json);
    return 0;
  }
  const size::Sizes sizes = size::measure(built);
  const size::Sizes* const base = compared ? &earlier : nullptr;
  fmt::print("{}", json ? size::to_json(sizes, base) : size::to_text(sizes, base, symbols));
  return 0;
}

Command describe() {
  return {.name = "size",
          .summary = "Show where an app's flash and RAM go",
          .example = "hinoki size demo --why malloc",
          .options = app_options() +
                     Options{{"--symbols", "COUNT", "How many symbols to list (default: 15)"},
                             {"--compare", "FILE", "Show changes since --json was saved in FILE"},
                             {"--why", "SYMBOL", "Show what made the linker keep this symbol"},
                             {"--json", "", "Print one JSON object a line"}},
          .run = run};
}

const Registration registration(describe);

}  // namespace
}  // namespace hinoki::cli::size_command
