#include "tester/sweep_coverage.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "support/files.h"

namespace hinoki::tester {
namespace {

using simulator::Flow;
using Code = std::map<std::uint32_t, simulator::Decoded>;
using Addresses = std::set<std::uint32_t>;

struct FileTally {
  unsigned swept = 0;
  unsigned missed = 0;
  unsigned never_run = 0;
  unsigned masked = 0;
};

// Leaves out delay slots, as no interrupt can come before one, and constants and padding.
Code instructions_of(const image::ElfFile& elf, const image::Symbol& function) {
  Code code;
  Addresses constants;
  for (std::uint32_t address = function.address; address - function.address < function.size;) {
    const simulator::Decoded decoded = elf.cpu().disassemble(address, elf.bytes_at(address));
    if (constants.contains(address) || decoded.flow == Flow::undefined || decoded.name == "nop") {
      address += 2;
      continue;
    }
    if (decoded.literal) constants.insert(*decoded.literal);
    if (decoded.literal && decoded.size == 4) constants.insert(*decoded.literal + 2);
    code.emplace(address, decoded);
    address += decoded.length + (decoded.has_delay_slot ? 2 : 0);
  }
  return code;
}

bool may_unmask(const cpu::Cpu& cpu, const simulator::Decoded& decoded) {
  return std::ranges::count(cpu.unmasking, decoded.name) != 0;
}

// The instructions among `candidates` that control can reach from `starts`, through others of them.
Addresses reachable(const Code& code, std::vector<std::uint32_t> starts,
                    const Addresses& candidates) {
  Addresses found;
  const auto visit = [&](Code::const_iterator next) {
    if (next == code.end() || !candidates.contains(next->first)) return;
    if (found.insert(next->first).second) starts.push_back(next->first);
  };
  while (!starts.empty()) {
    const auto each = code.find(starts.back());
    starts.pop_back();
    const Flow flow = each->second.flow;
    if (each->second.target && flow != Flow::call) visit(code.lower_bound(*each->second.target));
    if (flow == Flow::next || flow == Flow::branch || flow == Flow::call) visit(std::next(each));
  }
  return found;
}

// Empty for the C and C++ libraries.
std::string source_name(const image::ElfFile& elf, std::uint32_t address) {
  const fs::path file = fs::path(elf.locate(address).back().file).lexically_normal();
  if (!fs::exists(file) || file.string().find("/include/c++/") != std::string::npos) return "";
  const fs::path in_sdk = file.lexically_relative(sdk_root());
  return in_sdk.empty() || *in_sdk.begin() == ".." ? display_path(file) : in_sdk.string();
}

}  // namespace

void SweepCoverage::note(const simulator::Observation& observation) {
  Reach& reach = reach_[observation.pc];
  if (observation.masked) return;
  reach = std::max(reach, observation.indivisible ? Reach::indivisible : Reach::interruptible);
}

// An instruction that never ran counts as masked only if all ways to it come from ones that ran
// masked, and pass no write to the mask.
std::string SweepCoverage::report(const image::ElfFile& elf) const {
  std::map<std::string, FileTally> files;
  std::uint32_t counted_to = 0;
  for (const image::Symbol& function : elf.symbols()) {
    if (!function.is_function || function.size == 0 || function.address < counted_to) continue;
    counted_to = function.address + function.size;
    const std::string file = source_name(elf, function.address);
    FileTally& tally = files[file.empty() ? "(libraries)" : file];

    const Code code = instructions_of(elf, function);
    Addresses never_run;
    std::vector<std::uint32_t> closed;
    std::vector<std::uint32_t> open;
    for (const auto& [address, decoded] : code) {
      if (may_unmask(elf.cpu(), decoded)) open.push_back(address);
      const auto ran = reach_.find(address);
      if (ran == reach_.end()) {
        never_run.insert(address);
        continue;
      }
      const Reach reach = ran->second;
      (reach == Reach::masked ? closed : open).push_back(address);
      ++(reach == Reach::swept           ? tally.swept
         : reach == Reach::interruptible ? tally.missed
                                         : tally.masked);
    }
    Addresses masked = reachable(code, closed, never_run);
    std::set_difference(never_run.begin(), never_run.end(), masked.begin(), masked.end(),
                        std::back_inserter(open));
    for (const std::uint32_t address : reachable(code, open, never_run)) masked.erase(address);
    tally.masked += masked.size();
    tally.never_run += never_run.size() - masked.size();
  }
  std::string table =
      fmt::format("{:>7} {:>7} {:>9} {:>7}  file\n", "swept", "missed", "never run", "masked");
  for (const auto& [file, tally] : files) {
    table += fmt::format("{:7} {:7} {:9} {:7}  {}\n", tally.swept, tally.missed, tally.never_run,
                         tally.masked, file);
  }
  return table;
}

}  // namespace hinoki::tester
