#pragma once

#include <memory>
#include <vector>

#include "simulator/core/device.h"

namespace hinoki::simulator {

/// A quantity of the outside world, such as a voltage or a temperature, as time passes.
class Waveform {
 public:
  struct Point {
    Duration time;
    double value;
  };
  struct Shape {
    /// In the order of their times. The first value also holds before, and the last one after.
    std::vector<Point> points;
    /// Straight lines join the points, instead of steps.
    bool ramps = false;
    /// It begins again at the time of its last point.
    bool repeats = false;
  };

  explicit Waveform(Shape shape) : shape_(std::make_shared<const Shape>(std::move(shape))) {}
  explicit Waveform(double constant) : Waveform(Shape{{{Duration(), constant}}}) {}

  [[nodiscard]] double value(const Context& board) const;
  /// The time of the next point.
  [[nodiscard]] States next_point(const Context& board) const;

 private:
  struct Place {
    /// When the present repetition began.
    States start;
    std::vector<Point>::const_iterator next;
  };
  [[nodiscard]] Place place(const Context& board) const;

  std::shared_ptr<const Shape> shape_;
};

}  // namespace hinoki::simulator
