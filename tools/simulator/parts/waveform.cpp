#include "simulator/parts/waveform.h"

#include <algorithm>

namespace hinoki::simulator {

Waveform::Place Waveform::place(const Context& board) const {
  const std::vector<Point>& points = shape_->points;
  const States period = shape_->repeats ? board.states_in(points.back().time) : 0;
  const States within = period != 0 ? board.now() % period : board.now();
  return {board.now() - within,
          std::partition_point(points.begin(), points.end(), [&](const Point& each) {
            return board.states_in(each.time) <= within;
          })};
}

double Waveform::value(const Context& board) const {
  const auto [start, next] = place(board);
  if (next == shape_->points.begin()) return next->value;
  const Point& last = next[-1];
  if (!shape_->ramps || next == shape_->points.end()) return last.value;
  const States from = board.states_in(last.time);
  return last.value + (next->value - last.value) * static_cast<double>(board.now() - start - from) /
                          static_cast<double>(board.states_in(next->time) - from);
}

States Waveform::next_point(const Context& board) const {
  const auto [start, next] = place(board);
  return next == shape_->points.end() ? never : start + board.states_in(next->time);
}

}  // namespace hinoki::simulator
