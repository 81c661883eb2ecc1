// Tells how far a long job has come, and how long the rest will take.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace hinoki::tester {

/// "120 of 480 points (25%), about 30 s left". `done` is at least 1.
std::string describe_progress(std::uint64_t done, std::uint64_t total, const std::string& unit,
                              std::chrono::duration<double> taken);

/// On a terminal it redraws one line. In a log it adds one now and then, so a short job is silent.
class ProgressLine {
 public:
  ProgressLine(std::string verb, std::string subject, std::string unit);
  void show(std::uint64_t done, std::uint64_t total);

 private:
  using Clock = std::chrono::steady_clock;

  std::string verb_;
  std::string subject_;
  std::string unit_;
  Clock::time_point started_ = Clock::now();
  Clock::time_point shown_ = started_;
};

}  // namespace hinoki::tester
