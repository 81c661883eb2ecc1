#include "bench/serial_tie.h"

#include <algorithm>
#include <thread>

#include "bench/output_file.h"
#include "link/stream.h"
#include "support/status.h"

namespace hinoki::bench {
namespace {

class SerialTie : public Tie {
 public:
  SerialTie(std::string queue, std::string* copy) : queue_(std::move(queue)), copy_(copy) {}

 protected:
  std::string take_output(simulator::Machine& machine) const {
    std::string bytes;
    for (const simulator::Message& each : machine.take(queue_)) {
      bytes += std::get<std::string>(each.payload);
    }
    if (copy_ != nullptr) *copy_ += bytes;
    return bytes;
  }

  std::string queue_;

 private:
  std::string* copy_;
};

class SerialFile : public SerialTie {
 public:
  SerialFile(const std::string& queue, std::string* copy, const fs::path& path)
      : SerialTie(queue, copy), file_(path) {}

  void pump(simulator::Machine& machine) override {
    file_.write(take_output(machine));
    file_.flush();
  }

 private:
  OutputFile file_;
};

class LiveSerialTie : public SerialTie {
 public:
  using SerialTie::SerialTie;

  [[nodiscard]] bool is_live() const override { return true; }

  void pump(simulator::Machine& machine) override {
    constexpr std::size_t longest_backlog = 4096;
    constexpr std::size_t most_unsent = 64 << 10;
    unsent_ += take_output(machine);
    if (unsent_.size() > most_unsent) unsent_.erase(0, unsent_.size() - most_unsent);
    link::Stream* const stream = host();
    if (stream == nullptr) return;
    try {
      if (!unsent_.empty()) {
        unsent_.erase(0, stream->write_some(unsent_));
        last_sent_ = link::Clock::now();
      }
      const std::string input =
          machine.backlog(queue_) < longest_backlog ? stream->read_some({}) : "";
      if (!input.empty()) machine.send(queue_, {.payload = input});
    } catch (const link::LinkLost&) {
      hang_up();
    }
  }

  void finish(simulator::Machine& machine) override {
    pump(machine);
    // Closing a pty drops what has not been read yet.
    std::this_thread::sleep_until(last_sent_ + std::chrono::milliseconds(200));
  }

 private:
  /// Null while nobody is connected.
  virtual link::Stream* host() = 0;
  virtual void hang_up() {}

  std::string unsent_;
  link::Clock::time_point last_sent_;
};

class SerialPty : public LiveSerialTie {
 public:
  SerialPty(const std::string& queue, std::string* copy, const SerialPlan& plan)
      : LiveSerialTie(queue, copy), link_(plan.path) {
    std::error_code error;
    // A run that was killed has left its link behind.
    if (fs::read_symlink(link_, error).parent_path() == fs::path(pty_.path()).parent_path()) {
      fs::remove(link_, error);
    }
    fs::create_symlink(pty_.path(), link_, error);
    if (error) throw Error("cannot make the link {}: {}", link_.string(), error.message());
    status("Serving", fmt::format("port {} at {}", plan.port, link_.string()));
  }
  ~SerialPty() override {
    std::error_code ignored;
    if (fs::read_symlink(link_, ignored) == pty_.path()) fs::remove(link_, ignored);
  }

 private:
  link::Stream* host() override { return &pty_; }

  link::Pty pty_;
  fs::path link_;
};

class SerialSocket : public LiveSerialTie {
 public:
  SerialSocket(const std::string& queue, std::string* copy, const SerialPlan& plan)
      : LiveSerialTie(queue, copy), listener_(plan.tcp_port) {
    status("Serving", fmt::format("port {} on localhost:{}", plan.port, listener_.port()));
  }

 private:
  // A client that has sent all may still be reading, so it stays until the next one comes.
  link::Stream* host() override {
    if (!client_ || input_ended_) {
      if (auto next = listener_.accept({})) {
        client_ = std::move(next);
        input_ended_ = false;
      }
    }
    return client_.get();
  }
  void hang_up() override { input_ended_ = true; }

  link::Listener listener_;
  std::unique_ptr<link::Stream> client_;
  bool input_ended_ = false;
};

}  // namespace

std::string serial_queue(const simulator::Machine& machine, unsigned console_port, unsigned port) {
  std::vector<std::string> names;
  for (const simulator::QueueInfo& each : machine.queues()) {
    if (each.kind == simulator::QueueKind::bytes && each.name != machine.console()) {
      names.push_back(each.name);
    }
  }
  std::sort(names.begin(), names.end());
  names.emplace(names.begin() + std::min<std::ptrdiff_t>(console_port - 1, std::ssize(names)),
                machine.console());
  if (port == 0 || port > names.size()) {
    throw UsageError("the board has no serial port {}; its ports are numbered from 1 to {}", port,
                     names.size());
  }
  return names[port - 1];
}

std::unique_ptr<Tie> tie_serial_port(simulator::Machine& machine, const std::string& queue,
                                     const SerialPlan& plan, std::string* copy) {
  machine.open(queue);
  if (plan.kind == SerialPlan::Kind::file)
    return std::make_unique<SerialFile>(queue, copy, plan.path);
  // As on a real line, a byte is lost if the program is not ready for it.
  if (queue != machine.console()) {
    machine.send(queue, {.payload = simulator::TerminalSettings{.patient = false}});
  }
  if (plan.kind == SerialPlan::Kind::pty) return std::make_unique<SerialPty>(queue, copy, plan);
  return std::make_unique<SerialSocket>(queue, copy, plan);
}

}  // namespace hinoki::bench
