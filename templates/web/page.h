#pragma once

#include <array>
#include <charconv>
#include <string_view>

/// Collects an HTTP response in a fixed buffer, so that serving needs no heap.
class Page {
 public:
  /// Marks text from outside, which must never be taken for HTML.
  struct Escaped {
    std::string_view text;
  };

  void begin(std::string_view status, std::string_view type) {
    size_ = 0;
    is_cut_ = false;
    *this << "HTTP/1.1 " << status << "\r\nContent-Type: " << type
          << "; charset=utf-8\r\nCache-Control: no-store\r\nConnection: close\r\n\r\n";
  }

  Page& operator<<(std::string_view text) {
    const size_t copied = text.copy(text_.data() + size_, text_.size() - size_);
    size_ += copied;
    is_cut_ |= copied < text.size();
    return *this;
  }

  Page& operator<<(unsigned long number) {
    char digits[10];
    return *this << std::string_view(digits, std::to_chars(digits, std::end(digits), number).ptr);
  }

  Page& operator<<(Escaped escaped) {
    for (const unsigned char letter : escaped.text) {
      if (letter < ' ' || letter > '~' || std::string_view("<>&\"'").find(letter) != npos) {
        *this << "&#" << letter << ";";
      } else {
        *this << std::string_view(reinterpret_cast<const char*>(&letter), 1);
      }
    }
    return *this;
  }

  std::string_view text() const {
    if (is_cut_) return "HTTP/1.1 500 Page Too Long\r\nConnection: close\r\n\r\n";
    return {text_.data(), size_};
  }

 private:
  static constexpr size_t npos = std::string_view::npos;

  std::array<char, 4096> text_;
  size_t size_;
  bool is_cut_;
};
