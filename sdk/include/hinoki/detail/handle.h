// What the typed handles are built from.
#pragma once

#include <kernel.h>

// A handle must vanish even in an unoptimised build.
#define HINOKI_INLINE_ __attribute__((always_inline))

namespace hinoki::detail {

// Names a kernel object that the .cfg creates. It owns nothing, so it can be copied freely.
class Handle {
 public:
  HINOKI_INLINE_ constexpr explicit Handle(ID id) : id_(id) {}
  /// The ID, for the C calls.
  HINOKI_INLINE_ constexpr ID id() const { return id_; }

 private:
  ID id_;
};

}  // namespace hinoki::detail
