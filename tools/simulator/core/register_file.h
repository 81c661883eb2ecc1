#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "simulator/core/device.h"
#include "simulator/core/span.h"

namespace hinoki::simulator {

struct Register {
  std::uint32_t address;
  unsigned size;
  std::string_view name;
  std::uint32_t initial = 0;
  /// A register that takes a key is written in a greater size than it is read.
  unsigned write_size = size;
};

/// A device whose registers are the rows of a table. As it is, they only hold what is written.
/// The offset that `read` and `write` are given is the number of the row.
template <const auto& table, class Base = Device>
class RegisterFile : public Base {
 public:
  using Base::Base;

  static std::vector<Span> spans(Span::Fit fit = Span::Fit::exact) {
    std::vector<Span> all;
    for (const Register& each : table) {
      all.push_back({each.address, each.size, static_cast<std::uint32_t>(all.size()), fit,
                     each.size, each.write_size, each.name});
    }
    return all;
  }

  /// A register's row. An unknown name does not compile.
  static consteval std::uint32_t named(std::string_view name) {
    std::uint32_t row = 0;
    while (table.at(row).name != name) ++row;
    return row;
  }

  void reset(Context& /*board*/, ResetKind /*kind*/) override {
    for (std::size_t row = 0; row < table.size(); ++row) stored_[row] = table[row].initial;
  }
  std::uint32_t read(Context& /*board*/, std::uint32_t row, unsigned /*size*/) override {
    return stored_[row];
  }
  void write(Context& /*board*/, std::uint32_t row, unsigned /*size*/,
             std::uint32_t value) override {
    stored_[row] = value;
  }

 protected:
  std::array<std::uint32_t, table.size()> stored_{};
};

}  // namespace hinoki::simulator
