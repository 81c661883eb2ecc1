#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "simulator/parts/waveform.h"

namespace hinoki::bench {

struct Range {
  double least;
  double most;
};

/// Reads rows of a time in seconds and a value, as a spreadsheet saves them. `name` is the file's,
/// for the SourceError that any doubt brings.
std::vector<simulator::Waveform::Point> parse_csv(std::string_view text, const std::string& name,
                                                  Range values);

}  // namespace hinoki::bench
