#pragma once

#include "runner/target.h"

namespace hinoki::runner {

/// A board behind a GDB server. Subclasses start the server and supply the console.
class RemoteTarget : public Target {
 public:
  using Target::Target;

  link::Client& client() const { return *client_; }

  std::string read_memory(std::uint32_t address, std::size_t size) override;
  void write_memory(std::uint32_t address, std::string_view bytes) override;
  Registers read_registers() override;
  void write_register(unsigned number, std::uint32_t value) override;
  bool insert(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) override;
  void remove(link::Breakpoint kind, std::uint32_t address, std::uint32_t size) override;
  void resume() override { client_->resume(); }
  void step() override { client_->step(); }
  void interrupt() override { client_->interrupt(); }
  std::optional<Stop> wait() override;

 protected:
  void attach(std::unique_ptr<link::Stream> stream);

 private:
  std::unique_ptr<link::Client> client_;
};

}  // namespace hinoki::runner
