#include "crash_record.h"

namespace hinoki::runtime {
namespace {

[[gnu::cold]] void join(char* text, size_t size, const char* const* parts, size_t count) {
  const char* const last = text + size - 1;
  for (size_t i = 0; i < count; ++i) {
    for (const char* next = parts[i]; next != nullptr && *next != '\0' && text != last; ++next) {
      *text++ = *next;
    }
  }
  *text = '\0';
}

}  // namespace

#if HINOKI_CRASH_REPORT_FULL

namespace {

// Start-up leaves this section alone, so only the checksum tells a record from power-on noise.
[[gnu::section(".noinit")]] struct {
  HinokiCrash crash;
  uint32_t checksum;
} kept;

[[gnu::cold]] uint32_t crash_checksum() {
  const auto* const bytes = reinterpret_cast<const unsigned char*>(&kept.crash);
  uint32_t sum = 0x48696e6f;
  for (size_t i = 0; i < sizeof kept.crash; ++i) sum = (sum << 5) + sum + bytes[i];
  return sum;
}

}  // namespace

[[gnu::cold]] void record_crash(const char* const* cause, size_t count, const char* task,
                                uintptr_t pc) {
  join(kept.crash.cause, sizeof kept.crash.cause, cause, count);
  join(kept.crash.task, sizeof kept.crash.task, &task, 1);
  kept.crash.pc = pc;
  kept.checksum = crash_checksum();
}

extern "C" const HinokiCrash* hinoki_last_crash() {
  return kept.checksum == crash_checksum() ? &kept.crash : nullptr;
}

#else

// Start-up leaves this section alone, so only the checksums tell a record from power-on noise.
// `hinoki run` reads the first two members.
struct BriefRecord {
  const char* cause;
  uintptr_t pc;
  uint32_t checksum;
  // Of the text, which is gone if it lay in RAM or another program has been flashed.
  uint32_t cause_checksum;
};
extern "C" {
[[gnu::section(".noinit")]] BriefRecord hinoki_brief_record;
}

namespace {

constexpr BriefRecord& kept = hinoki_brief_record;

uint32_t crash_checksum() {
  return (reinterpret_cast<uintptr_t>(kept.cause) ^ 0x48696e6f) + kept.pc;
}

uint32_t checksum_of(const char* text) {
  uint32_t sum = 0;
  if (text == nullptr) return sum;
  for (size_t i = 0; i != sizeof(HinokiCrash::cause) && text[i] != '\0'; ++i) {
    sum = sum * 33 + text[i];
  }
  return sum;
}

}  // namespace

[[gnu::cold]] void record_crash(const char* cause, uintptr_t pc) {
  kept.cause = cause;
  kept.pc = pc;
  kept.checksum = crash_checksum();
  kept.cause_checksum = checksum_of(cause);
}

extern "C" const HinokiCrash* hinoki_last_crash() {
  if (kept.checksum != crash_checksum()) return nullptr;
  static HinokiCrash crash;
  const char* const cause = checksum_of(kept.cause) == kept.cause_checksum ? kept.cause : "unknown";
  join(crash.cause, sizeof crash.cause, &cause, 1);
  crash.pc = kept.pc;
  return &crash;
}

#endif

extern "C" void hinoki_clear_crash() { kept.checksum = ~crash_checksum(); }

}  // namespace hinoki::runtime
