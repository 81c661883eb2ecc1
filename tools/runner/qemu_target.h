#pragma once

#include "runner/emulation.h"
#include "runner/remote_target.h"
#include "support/process.h"

namespace hinoki::runner {

class QemuTarget : public RemoteTarget {
 public:
  /// Starts QEMU, stopped and with empty memory. It ends with the calling thread at the latest.
  QemuTarget(const Emulation& emulation, Pace pace,
             const std::vector<std::string>& more_arguments = {});

  /// Stores the image and makes ready to run it.
  void load(const image::Image& image);

  void restart(std::uint32_t entry) override;
  std::optional<Stop> wait() override;
  /// These three do not use client(), so they may be called from another thread than it is.
  void send_console(std::string_view bytes) override;
  std::size_t console_backlog() override;
  std::string take_console() override;

 private:
  Error failure();
  void feed_console();

  bool starts_at_entry_;
  std::size_t input_burst_;
  std::unique_ptr<link::Stream> console_input_;
  std::unique_ptr<link::Stream> console_output_;
  std::string unsent_;
  std::unique_ptr<Process> process_;
  std::unique_ptr<link::Stream> messages_;
};

}  // namespace hinoki::runner
