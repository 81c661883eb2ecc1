// A queue of bytes in a fixed buffer. Its users do the masking.
#pragma once

#include <stdint.h>

namespace hinoki::services {

class Ring {
 public:
  static constexpr unsigned capacity = 256;

  unsigned size() const { return size_; }
  unsigned room() const { return capacity - size_; }
  bool empty() const { return size_ == 0; }
  uint8_t begin() const { return first_; }
  char front() const { return bytes_[first_]; }

  void push(char byte) {
    bytes_[end()] = byte;
    ++size_;
  }
  void pop() {
    ++first_;
    --size_;
  }
  void clear() {
    first_ = end();
    size_ = 0;
  }

  // A long text is stored from end() onwards, which popping does not move, and then published.
  uint8_t end() const { return first_ + size_; }
  void store(uint8_t position, char byte) { bytes_[position] = byte; }
  void publish(unsigned count) { size_ += count; }

 private:
  uint16_t size_ = 0;
  uint8_t first_ = 0;
  char bytes_[capacity] = {};
};

}  // namespace hinoki::services
