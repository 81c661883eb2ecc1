#pragma once

#include <memory>
#include <utility>

namespace hinoki::simulator {

/// A value whose copies share their contents until one of them is changed, which makes snapshots
/// cheap. All copies must stay on one thread.
template <class T>
class CopyOnWrite {
 public:
  explicit CopyOnWrite(T value = {}) : shared_(std::make_shared<T>(std::move(value))) {}

  const T& operator*() const { return *shared_; }
  const T* operator->() const { return shared_.get(); }
  T& change() {
    if (shared_.use_count() > 1) shared_ = std::make_shared<T>(*shared_);
    return *shared_;
  }

 private:
  std::shared_ptr<T> shared_;
};

}  // namespace hinoki::simulator
