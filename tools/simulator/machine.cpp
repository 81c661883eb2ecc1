#include "simulator/machine.h"

#include "simulator/models.h"
#include "support/error.h"

namespace hinoki::simulator {

std::unique_ptr<Machine> Machine::create(const Options& options) {
  if (options.model == "ms7727cp01") return make_ms7727cp01(options);
  if (options.model == "aki-h8-3069f") return make_aki_h8(options);
  if (options.model == "microbit") return make_microbit(options);
  throw Error("the simulator has no model '{}'", options.model);
}

std::string Machine::take_console() {
  std::string bytes;
  for (const Message& each : take(console())) bytes += std::get<std::string>(each.payload);
  return bytes;
}

}  // namespace hinoki::simulator
