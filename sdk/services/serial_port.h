// One interrupt-driven serial port: its buffers, its flow control and the tasks that wait for it.
//
// A text that fits the send buffer waits until all of it does, and goes in at one stroke. So it
// stays whole with no lock, and its writer can be suspended or terminated at any point. Only a
// longer text takes a mutex, which the kernel frees if the writer is terminated.
#pragma once

#include <serial.h>
#include <t_config.h>

#include "kernel/runtime_support.h"
#include "services/ring.h"

namespace hinoki::services {

class SerialPort {
 public:
  // Keeps other tasks from writing until the end of its scope.
  class Turn {
   public:
    explicit Turn(SerialPort& port) : port_(port) {}
    ~Turn();
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;

    // May be repeated.
    ER take(TMO limit = TMO_FEVR);

   private:
    SerialPort& port_;
    bool taken_ = false;
  };

  static SerialPort& with_id(ID id);
  ID id() const;

  // For tasks. The console starts a port without opening it, so that the application still can.
  bool is_running() const { return running_; }
  void start();
  ER open();
  ER close();
  ER set_flags(UINT flags);
  ER count_buffered(T_SERIAL_RPOR& counts) const;
  bool is_open() const { return open_; }
  bool has(UINT flag) const { return (flags_ & flag) != 0; }

  // These need may_wait(). A wait fails with E_RLWAI, or with E_OBJ if the port is closed.
  // Returns how many bytes were written, or the error if none was.
  ER_UINT write(const char* text, size_t size);
  // For a text that fits the buffer. `pending`, if given, is cleared in the same stroke.
  ER write_whole(const char* text, size_t size, bool* pending = nullptr, TMO limit = TMO_FEVR);
  // Returns a byte, or the error.
  int read();

  // For any context. Returns -1 if nothing is buffered.
  int read_buffered();
  // Call masked. Sends a byte if the UART is free, despite any XOFF. False once none is left.
  bool drain_step();

  void handle_interrupt();

 private:
  friend class SerialLine;

  size_t room_needed(const char* text, size_t size) const;
  ER wait_for_room(size_t needed, bool& waited, TMO limit);
  // These are called masked.
  bool accepts_input() const;
  [[gnu::always_inline]] inline bool has_more_to_send() const;
  void accept(char byte);
  void send_next();
  void update();

  bool running_ = false;
  bool open_ = false;
  bool stopped_by_peer_ = false;
  bool peer_should_stop_ = false;
  bool peer_was_stopped_ = false;
  uint16_t flags_ = 0;
  // The most that a waiting writer needs, so that short texts cannot starve a longer one.
  uint16_t room_wanted_ = 0;
  kernel::Mutex long_writer_{};
  kernel::Condition room_made_;
  kernel::Condition byte_received_;
  Ring to_send_;
  Ring received_;
};

}  // namespace hinoki::services
