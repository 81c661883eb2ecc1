#include "tester/bench_server.h"

#include "link/packet.h"
#include "runner/runner.h"
#include "simulator/parts/scripted.h"

namespace hinoki::tester {
namespace {

using simulator::Duration;
using PartBytes = std::vector<std::uint8_t>;

std::string hex_of(const PartBytes& bytes) {
  return link::to_hex(std::string(bytes.begin(), bytes.end()));
}

Json json_of(simulator::Level level) {
  return level == simulator::Level::floating ? Json()
                                             : Json(level == simulator::Level::high ? 1 : 0);
}

}  // namespace

BenchServer::BenchServer(const runner::Emulation& emulation, const image::ElfFile& elf, Test test)
    : elf_(elf),
      test_(std::move(test)),
      target_(runner::start_simulation(emulation, elf.image(), runner::Pace::skip_idle_time)) {
  queues_.emplace(machine().console());
  if (const image::Symbol* const halt = elf.find_symbol("hinoki_halt")) {
    machine().add_breakpoint(halt->address);
  }
}

Json BenchServer::answer(const Json& request) {
  Json answer;
  try {
    answer["value"] = carry_out(request.at("op"), request);
  } catch (const link::TimedOut&) {
    throw;
  } catch (const Error& error) {
    answer["error"] = error.what();
  } catch (const Json::exception&) {
    answer["error"] = "an argument has the wrong type";
  }
  answer["now"] = machine().counters().time.count();
  // A run that a function of the test has interrupted is still looking through them.
  if (!is_running_) answer["events"] = std::exchange(events_, Json::array());
  return answer;
}

Json BenchServer::carry_out(const std::string& op, const Json& request) {
  simulator::Power& power = machine().board().power();
  if (op == "probe") return probe(request);
  if (op == "read_part") return read_part(request);
  if (op == "variable") return read_variable(request);
  if (op == "network") {
    const bench::Hub& hub = target_->bench().hub();
    return {{"board", bench::address_text(hub.board_address())},
            {"host", bench::address_text(hub.host_address())}};
  }
  if (op == "plug") {
    machine().send("ethernet.link", {.payload = request.at("is_in") ? simulator::Level::high
                                                                    : simulator::Level::low});
  } else if (op == "drive") {
    drive(request);
  } else if (op == "set_part") {
    set_part(request);
  } else if (op == "send") {
    machine().send(
        request.at("queue").get<std::string>(),
        {Duration(request.at("time")), link::from_hex(request.at("data").get<std::string>())});
  } else if (is_running_) {
    throw Error("a function that the board calls cannot wait, or ask for a new pin, port or part");
  } else if (op == "run") {
    return run(request);
  } else if (op == "serial") {
    return open_serial_port(request);
  } else if (op == "open") {
    machine().open(request.at("queue").get<std::string>());
    queues_.insert(request.at("queue").get<std::string>());
  } else if (op == "watch") {
    watch(request);
  } else if (op == "add_part") {
    wiring().add(project::Table::from_assignment("part", request.at("toml")).at("part"));
  } else if (op == "forward") {
    return target_->bench().hub().forward({request.at("udp"), 0, request.at("port"), 0});
  } else if (op == "disturb") {
    disturb(request.at("function"));
  } else if (op == "cut_power") {
    target_->cut_power();
  } else if (op == "fail_power") {
    power.fail_in_write(request.at("write"), request.at("tear"));
    return power.writes();
  } else {
    add_scripted_part(op, request);
  }
  return {};
}

// Gives what stopped the board, or null once the time has come or there is news for the test.
Json BenchServer::run(const Json& request) {
  using namespace std::chrono_literals;
  const Duration until(request.at("until"));
  const std::set<std::string> awaited = request.at("awaited");
  const auto is_awaited = [&](const Json& event) { return awaited.contains(event[0]); };
  // This is how late, at most, a test acts on what it has waited for.
  const Duration slice = awaited.empty() ? Duration(10ms) : Duration(100us);
  for (std::ptrdiff_t seen = 0;;) {
    const Duration left = until - machine().counters().time;
    is_running_ = true;
    const simulator::Stop stop = target_->bench().run(std::clamp(left, Duration(), slice), true);
    is_running_ = false;
    collect_messages();
    if (stop.reason != simulator::StopReason::limit) return describe(stop);
    if (!report_.empty()) return {{"kind", "crash"}, {"text", std::exchange(report_, {})}};
    if (left <= slice || std::any_of(events_.begin() + seen, events_.end(), is_awaited)) return {};
    seen = std::ssize(events_);
    test_.check_deadline();
  }
}

void BenchServer::collect_messages() {
  for (const std::string& queue : queues_) {
    for (const simulator::Message& message : machine().take(queue)) {
      const auto* const bytes = std::get_if<std::string>(&message.payload);
      if (bytes == nullptr) continue;
      events_.push_back({queue, message.time.count(), link::to_hex(*bytes)});
      if (queue != machine().console()) continue;
      for (const runner::CrashReport& report : scanner_.feed(*bytes)) {
        report_ += runner::describe_crash(report, &elf_);
      }
    }
  }
}

Json BenchServer::describe(const simulator::Stop& stop) {
  const std::string report = std::exchange(report_, {});
  Json result{{"kind", "crash"}, {"text", report}};
  if (stop.reason == simulator::StopReason::breakpoint) {
    result["status"] = runner::process_status(machine().first_argument());
    if (report.empty()) result["kind"] = "exit";
  } else if (stop.reason == simulator::StopReason::reset && stop.intended) {
    stop.power_lost ? target_->cut_power() : target_->follow_reset();
    if (stop.power_lost || report.empty()) {
      result = {{"kind", stop.power_lost ? "power" : "reset"}, {"text", stop.message}};
    }
  } else {
    machine().write_register(target_->cpu().pc, stop.pc);
    result["text"] = report + runner::describe_stop(*target_, &elf_, stop.message);
    result["status"] = 1;
  }
  return result;
}

std::string BenchServer::open_serial_port(const Json& request) {
  const Json& port = request.at("port");
  std::string queue =
      port.is_null() ? std::string(machine().console()) : target_->bench().serial_queue(port);
  machine().open(queue);
  queues_.insert(queue);
  if (!request.contains("patient")) return queue;
  simulator::TerminalSettings settings{.patient = request.at("patient")};
  if (const Json& baud = request.at("baud"); !baud.is_null()) {
    settings.format = {
        .baud = baud, .data_bits = request.at("data_bits"), .parity = request.at("parity")};
  }
  machine().send(queue, {.payload = settings});
  return queue;
}

simulator::Pin BenchServer::pin_in(const Json& request, const char* key) {
  return wiring().pin(request.at(key));
}

// With a function, that is called at each change. Without one, the changes become events.
void BenchServer::watch(const Json& request) {
  const simulator::Pin pin = pin_in(request, "pin");
  wiring().source_of(pin);
  const auto tell = [this, request](simulator::States time, simulator::Pin /*pin*/,
                                    simulator::Level level, simulator::Volts volts) {
    if (!request.contains("function")) {
      events_.push_back({request.at("pin"), machine().board().time_of(time).count(), json_of(level),
                         volts.value});
    } else if (is_running_) {
      call(request.at("function"), json_of(level));
    }
  };
  machine().board().add(simulator::PinWatcher({pin}, tell));
}

void BenchServer::drive(const Json& request) {
  using Kind = simulator::Source::Kind;
  const Json& value = request.at("value");
  const Kind kind = request.at("analogue") ? Kind::voltage : Kind::level;
  const double supply = machine().board().supply_volts();
  if (kind == Kind::voltage && (value < 0 || value > supply)) {
    throw Error("a pin of this board takes from 0 to {} V", supply);
  }
  wiring().drive(
      pin_in(request, "pin"), kind,
      value.is_null() ? std::nullopt : std::optional(simulator::Waveform(value.get<double>())));
}

Json BenchServer::probe(const Json& request) {
  const simulator::Pin pin = pin_in(request, "pin");
  return machine().board().with(wiring().source_of(pin), [&](auto& /*source*/, auto& board) {
    const double volts = board.volts(pin).value;
    return Json{{"level", json_of(board.level(pin))}, {"volts", volts}};
  });
}

void BenchServer::disturb(const Json& function) {
  const bench::Hub::Fate fate = [this, function](const std::string& frame, bool to_board) {
    std::vector<Duration> delays;
    for (const Json& delay : call(function, Json::array({link::to_hex(frame), to_board}))) {
      delays.emplace_back(delay.get<std::int64_t>());
    }
    return delays;
  };
  target_->bench().hub().decide_by(function.is_null() ? nullptr : fate);
}

void BenchServer::set_part(const Json& request) {
  const bench::Part& part = wiring().part(request.at("name"));
  const double value = request.at("value");
  if (!part.set) throw Error("the part '{}' has no value to set", part.name);
  if (value < part.range.least || value > part.range.most) {
    throw Error("the part '{}' takes from {} to {}", part.name, part.range.least, part.range.most);
  }
  part.set(value);
}

Json BenchServer::read_part(const Json& request) {
  const bench::Part& part = wiring().part(request.at("name"));
  if (!part.cells) throw Error("the part '{}' is not a memory", part.name);
  return request.at("wear") ? Json(part.cells().wear()) : Json(hex_of(part.cells().bytes()));
}

Json BenchServer::read_variable(const Json& request) {
  const std::string name = request.at("name");
  const image::Symbol* const symbol = elf_.find_symbol(name);
  if (symbol == nullptr) throw Error("the program has no global variable '{}'", name);
  return {{"data", link::to_hex(target_->read_memory(symbol->address, symbol->size))},
          {"order", elf_.big_endian() ? "big" : "little"}};
}

Json BenchServer::call(const Json& function, const Json& argument) {
  const Json result = test_.call(
      {{"call", function}, {"argument", argument}, {"now", machine().counters().time.count()}});
  if (result.contains("failed")) simulator::fault("a function of the test failed");
  return result.at("value");
}

void BenchServer::add_scripted_part(const std::string& op, const Json& request) {
  simulator::Board& board = machine().board();
  const auto read = [this, request]() -> std::uint32_t { return call(request.at("read")); };
  if (op == "add_register") {
    const unsigned size = request.at("size");
    const auto write = [this, request](std::uint32_t value) { call(request.at("write"), value); };
    board.add(
        simulator::ScriptedRegister(read, write),
        {{machine().physical(request.at("address")), size, 0, simulator::Span::Fit::exact, size}});
  } else if (op == "add_i2c_part") {
    board.add(simulator::ScriptedI2cPart({pin_in(request, "sda"), pin_in(request, "scl"),
                                          request.at("address"), request.at("pull_ups")},
                                         read, [this, request](const PartBytes& bytes) {
                                           call(request.at("write"), hex_of(bytes));
                                         }));
  } else if (op == "add_spi_part") {
    const unsigned mode = request.at("mode");
    board.add(simulator::ScriptedSpiPart(
        {pin_in(request, "sck"), pin_in(request, "mosi"), pin_in(request, "miso"),
         pin_in(request, "cs"), mode == 0 || mode == 3},
        [this, request](const PartBytes& bytes) -> std::uint8_t {
          return call(request.at("reply"), hex_of(bytes));
        }));
  } else {
    throw Error("the bench has no request '{}'", op);
  }
}

}  // namespace hinoki::tester
