// The console's commands. Each is a function, and a row in the table below.
#include <hinoki/task.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "app.h"
#include "kernel_id.h"
#include "sampler.h"
#include "settings.h"

namespace {

// Gives the next word of the line, or "".
const char* next_word(char* line = nullptr) {
  const char* const word = std::strtok(line, " \t\r\n");
  return word != nullptr ? word : "";
}

void show_sample() {
  const uint16_t sample = read_samples().latest[0];
  std::printf("sample %u (%u mV)\n", sample, millivolts_of(sample));
}

void show_log() {
  const Samples samples = read_samples();
  for (uint32_t age = 0; age < samples.count && age < samples.latest.size(); ++age) {
    std::printf("%lu: %u mV\n", samples.count - age, millivolts_of(samples.latest[age]));
  }
}

void show_settings() {
  for (const Parameter* const parameter : parameters) {
    std::printf("%s %u\n", parameter->name, parameter->value.load());
  }
}

void change_setting() {
  const char* const name = next_word();
  char* end = nullptr;
  const unsigned long value = std::strtoul(next_word(), &end, 10);
  for (Parameter* const parameter : parameters) {
    if (std::strcmp(name, parameter->name) != 0) continue;
    const auto changed = *end == '\0' ? parameter->change(value) : hinoki::Status(E_PAR);
    if (changed) {
      std::puts("saved");
    } else if (changed == E_PAR) {
      std::printf("%s is from %u to %u\n", name, parameter->least, parameter->most);
    } else {
      std::printf("not saved: %s\n", changed.name());
    }
    return;
  }
  std::puts("there is no such setting");
}

struct Command {
  const char* name;
  void (*run)();
  const char* help;
};

constexpr Command commands[] = {
    {"read", show_sample, "the latest sample"},
    {"log", show_log, "the last sixteen"},
    {"settings", show_settings, "every setting"},
    {"set", change_setting, "set NAME VALUE changes one, and saves it"},
};

void obey(char* line) {
  const char* const name = next_word(line);
  if (*name == '\0') return;
  for (const Command& command : commands) {
    if (std::strcmp(name, command.name) == 0) return command.run();
  }
  for (const Command& command : commands) std::printf("%-9s %s\n", command.name, command.help);
}

// Returns false for a line that is too long, of which no part may be obeyed.
template <size_t size>
bool read_line(char (&line)[size]) {
  bool fits = true;
  while (std::fgets(line, size, stdin) != nullptr) {
    if (std::strchr(line, '\n') != nullptr) return fits;
    fits = false;
  }
  std::clearerr(stdin);
  return false;
}

}  // namespace

void run_shell() {
  if (const auto loaded = load_settings(); !loaded) {
    std::printf("The settings cannot be read (%s), so the defaults hold.\n", loaded.name());
  }
  hinoki::Task(SAMPLER).activate().check();
  hinoki::Task(MODBUS).activate().check();
  std::puts("Logger ready; type help");
  for (char line[64];;) {
    std::fputs("> ", stdout);
    std::fflush(stdout);
    if (read_line(line)) {
      obey(line);
    } else {
      std::puts("that line is too long");
    }
  }
}
