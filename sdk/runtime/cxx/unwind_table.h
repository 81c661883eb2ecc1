// The table that the build makes after the link, from all of the program's unwind information.
// For a return address it gives, with no interpreting and in a time that does not grow with the
// program, what an exception does there. tools/unwind/table.cpp writes it.
#pragma once

#include <stdint.h>

#include <typeinfo>

#include "unwind_frame.h"

// A function's registers at a call. The port's unwind.S fills and loads it.
struct _Unwind_Context {
  uintptr_t sp;
  uintptr_t pc;  // the return address
  uintptr_t preserved[HINOKI_PRESERVED_REGISTER_COUNT];
  uintptr_t spare;  // takes the saved words that nothing needs
};

namespace hinoki::runtime {

using Frame = _Unwind_Context;

// How to get from a function's frame to its caller's. The saved words lie together, at the top.
struct Step {
  uintptr_t first_saved;  // counted from the register `base`
  uint8_t base;           // this and the targets are offsets in a Frame
  uint8_t targets[];      // for each saved word, and then 0

  [[gnu::always_inline]] void take(Frame& frame) const {
    const auto member = [&](uintptr_t offset) -> uintptr_t& {
      return *reinterpret_cast<uintptr_t*>(reinterpret_cast<char*>(&frame) + offset);
    };
    const auto* saved = reinterpret_cast<const uintptr_t*>(member(base) + first_saved);
    const uint8_t* next = targets;
    uint8_t target = *next++;
    do {
      member(target) = *saved++;
      target = *next++;
    } while (target != 0);
    frame.sp = reinterpret_cast<uintptr_t>(saved);
  }
};

struct Clause {
  int selector;
  union {
    const std::type_info* caught;          // selector > 0: a catch block, for any type if null
    const std::type_info* const* allowed;  // selector < 0: an exception specification, up to a null
    uintptr_t has_cleanup;                 // selector 0, which ends the list
  };
};

struct Handling {
  const Step* step;  // null if the stack ends here
  uintptr_t arguments_size;
  Clause clauses[];
};

// A call at which an exception has something to do.
struct Site {
  uintptr_t pad;  // 0 if no exception may pass, as in a noexcept function
  const Handling* handling;
};

// A stretch of code, in pages. Each page has rows by falling address, the last for its start. A row
// holds an offset in the page and, below that, an Entry.
struct Area {
  uintptr_t first;
  uintptr_t size;  // 0 ends the list
  const uint32_t* const* pages;
};

extern "C" const Area hinoki_unwind_table[];

// The offset in the table of a Step or, with bit 0 set, of a Site. 0 where the stack ends.
class Entry {
 public:
  [[gnu::always_inline]] static Entry of(const Frame& frame) {
    const uintptr_t pc = frame.pc & HINOKI_RETURN_ADDRESS_BITS;
    const Area* area = hinoki_unwind_table;
    for (; pc - area->first >= area->size; ++area) {
      if (area->size == 0) return Entry(0);
    }
    const uintptr_t offset = pc - area->first;
    const uint32_t* row = area->pages[offset >> page_bits];
    const uint32_t limit = offset << entry_bits | entry_mask;
    uint32_t found = 0;
    do {
      found = *row++;
    } while (found > limit);
    return Entry(found & entry_mask);
  }

  [[gnu::always_inline]] bool ends_stack() const { return offset_ == 0; }
  [[gnu::always_inline]] bool is_site() const { return (offset_ & 1) != 0; }
  [[gnu::always_inline]] const Site& site() const { return at<Site>(offset_ - 1); }

  // Null if the stack ends here.
  [[gnu::always_inline]] const Step* step() const {
    if (is_site()) return site().handling->step;
    return ends_stack() ? nullptr : &at<Step>(offset_);
  }

 private:
  static constexpr unsigned page_bits = 8;
  static constexpr unsigned entry_bits = 32 - page_bits;
  static constexpr uint32_t entry_mask = (uint32_t{1} << entry_bits) - 1;

  [[gnu::always_inline]] explicit Entry(uint32_t offset) : offset_(offset) {}

  template <class Record>
  [[gnu::always_inline]] static const Record& at(uint32_t offset) {
    return *reinterpret_cast<const Record*>(reinterpret_cast<const char*>(hinoki_unwind_table) +
                                            offset);
  }

  uint32_t offset_;
};

}  // namespace hinoki::runtime
