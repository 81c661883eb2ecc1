// Loading is a series of stages. Each shows its progress, and names itself when it fails.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace hinoki::flash {

/// Takes the work done and the work in all, in any unit.
using Progress = std::function<void(std::size_t, std::size_t)>;

/// For work that shows no progress.
inline void unseen(std::size_t /*done*/, std::size_t /*total*/) {}

struct Stage {
  std::string verb;     ///< "Writing"
  std::string subject;  ///< "12 KiB to flash"
  std::string advice;   ///< What to do next if the stage fails or is interrupted.

  void run(const std::function<void(const Progress&)>& work) const;
};

/// Makes what a board has said fit for a message.
std::string printable(std::string_view reply);

}  // namespace hinoki::flash
