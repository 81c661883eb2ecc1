// Scoped locks. Unlike the kernel calls under them, they nest.
#pragma once

#include <hinoki/detail/handle.h>

namespace hinoki {

/// Keeps out other tasks and every handler that may call the kernel. For any context.
class CpuLock {
 public:
  [[nodiscard]] HINOKI_INLINE_ CpuLock() : outermost_(!sns_loc()) {
    if (outermost_) sns_ctx() ? iloc_cpu() : loc_cpu();
  }
  HINOKI_INLINE_ ~CpuLock() {
    if (outermost_) sns_ctx() ? iunl_cpu() : unl_cpu();
  }
  CpuLock(const CpuLock&) = delete;
  CpuLock& operator=(const CpuLock&) = delete;

 private:
  bool outermost_;
};

/// Keeps out other tasks; handlers still run. It does nothing where no task can preempt anyway.
class DispatchLock {
 public:
  [[nodiscard]] HINOKI_INLINE_ DispatchLock() : outermost_(!sns_dpn()) {
    if (outermost_) dis_dsp();
  }
  HINOKI_INLINE_ ~DispatchLock() {
    if (outermost_) ena_dsp();
  }
  DispatchLock(const DispatchLock&) = delete;
  DispatchLock& operator=(const DispatchLock&) = delete;

 private:
  bool outermost_;
};

}  // namespace hinoki
