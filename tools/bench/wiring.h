#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bench/csv.h"
#include "project/table.h"
#include "simulator/core/board.h"
#include "simulator/parts/cells.h"
#include "simulator/parts/source.h"

namespace hinoki::bench {

/// A part on the board, as the host can reach it.
struct Part {
  std::string name;
  /// For a part with a value, such as a voltage: makes that constant. It must lie in `range`.
  std::function<void(double)> set{};
  Range range{};
  /// For a memory.
  std::function<const simulator::Cells&()> cells{};
  /// Where a memory is kept between runs, if it is.
  fs::path file{};
};

/// Puts the parts that [[part]] tables describe on a board.
class Wiring {
 public:
  /// See Plan for the folders.
  Wiring(simulator::Board& board, fs::path folder, fs::path kept_folder)
      : board_(board), folder_(std::move(folder)), kept_folder_(std::move(kept_folder)) {}

  /// A mistake in the table is reported at its place.
  void add(const project::Table& table);
  [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }

  /// These two throw Error, with the nearest match, for a name that is unknown.
  [[nodiscard]] const Part& part(const std::string& name) const;
  [[nodiscard]] simulator::Pin pin(const std::string& name) const;

  /// Takes the place of any level or voltage on the pin. Without a waveform, lets go of it.
  void drive(simulator::Pin pin, simulator::Source::Kind kind,
             const std::optional<simulator::Waveform>& waveform);
  /// After this, `drive` may be called for the pin even while the board runs.
  simulator::Handle<simulator::Source> source_of(simulator::Pin pin);

 private:
  friend class PartReader;

  simulator::Board& board_;
  fs::path folder_;
  fs::path kept_folder_;
  std::vector<Part> parts_;
  std::map<simulator::Pin, simulator::Handle<simulator::Source>> sources_;
  std::set<simulator::Pin> driven_;
};

}  // namespace hinoki::bench
