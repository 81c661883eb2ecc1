// stdout and stderr, with lines that stay whole.
//
// All tasks share the two FILE objects, since std::cout keeps the address of one. Each context has
// a line buffer of its own, which stdout borrows while that context holds its lock. So no task's
// text lands in another's line, and a task that is terminated leaves nothing half done. stderr
// keeps nothing from one call to the next, so one buffer serves all.

#include "console_streams.h"

#include <reent.h>
#include <stdio.h>
#include <stdlib.h>

#include "file_streams.h"
#include "services/console.h"
#include "shutdown.h"
#include "stream_lock.h"
#include "task_end.h"

namespace hinoki::runtime {
namespace {

constexpr int line_capacity = HINOKI_LINE_BUFFER_SIZE;
// How many ticks a task waits for another to finish a line that had to go out in pieces.
constexpr unsigned patience = 20;

enum StreamIndex : unsigned char { output, errors };

struct ConsoleStream : StreamLock {
  StreamIndex index;
  bool has_own_buffering;  // after setvbuf or freopen
};

enum class Loan : unsigned char {
  none,
  plain,
  // The caller could not wait for the lock, and puts back what it found.
  intruding,
};

struct Line {
  uint16_t used;
  uint16_t lock_depth[2];
  Loan loan[2];
  unsigned char text[line_capacity];

  bool is_idle() const { return lock_depth[output] == 0 && lock_depth[errors] == 0; }
};

// The fields of a FILE that say how it is buffered.
struct Buffering {
  unsigned char* base;
  unsigned char* next;
  int size;
  int room;
  int line_limit;
  int mode;

  static constexpr int mode_bits = __SLBF | __SNBF;

  static Buffering of(const FILE& file) {
    return {file._bf._base, file._p,       file._bf._size,
            file._w,        file._lbfsize, file._flags & mode_bits};
  }
  static Buffering none(FILE& file) { return {file._nbuf, file._nbuf, 1, 0, 0, __SNBF}; }
  static Buffering by_line(unsigned char* text, int used) {
    return {text, text + used, line_capacity, -used, -line_capacity, __SLBF};
  }

  [[gnu::noinline]] void apply_to(FILE& file) const {
    file._bf._base = base;
    file._p = next;
    file._bf._size = size;
    file._w = room;
    file._lbfsize = line_limit;
    file._flags = static_cast<int16_t>((file._flags & ~mode_bits) | mode);
  }
};

ConsoleStream console_streams[2];
constinit RecursiveLock console_lock;
Line lines[context_count];
unsigned char error_text[line_capacity];

// Only one task can intrude at a time, and one handler, since that masks the others.
Buffering displaced_by_task[2];
Buffering displaced_by_system[2];
unsigned handler_mask;

// The line that the console shows unfinished.
struct {
  const Line* line;  // or null
  bool worth_waiting_for;
  bool abandoned;
  unsigned char number;
} open_line;

Line& own_line() { return lines[context_index()]; }

Buffering& displaced(StreamIndex index) {
  return (kernel::in_task() ? displaced_by_task : displaced_by_system)[index];
}

void wait_for_open_line(const Line& own) {
  // Without a tick the delay would never end.
  if (!may_wait() || hinoki_kernel.ticks == HINOKI_INITIAL_TICKS) return;
  for (unsigned ticks = 0; open_line.worth_waiting_for && open_line.line != &own; ++ticks) {
    if (ticks == patience) {
      open_line.worth_waiting_for = false;
      return;
    }
    const unsigned char number = open_line.number;
    console_lock.release();
    dly_tsk(0);
    console_lock.acquire();
    if (open_line.number != number) ticks = 0;
  }
}

Buffering buffering_for(const ConsoleStream& stream, Line& line) {
  if (stream.index == output) return Buffering::by_line(line.text, line.used);
  return line.loan[errors] == Loan::plain ? Buffering::by_line(error_text, 0)
                                          : Buffering::none(*stream.file);
}

// For text that the context collected before another gave stdout a buffer of its own.
[[gnu::cold]] void send_stranded_text(const FILE& file, Line& line) {
  const int size = line.used;
  line.used = 0;
  for (int sent = 0, step = 1; sent < size && step > 0; sent += step) {
    step = _write_r(_REENT, file._file, line.text + sent, size - sent);
  }
}

void lend_buffer(ConsoleStream& stream, Line& line) {
  FILE& file = *stream.file;
  if (file._flags == 0) return;
  if (console_lock.is_busy()) {
    displaced(stream.index) = Buffering::of(file);
    line.loan[stream.index] = Loan::intruding;
  } else if (!stream.has_own_buffering) {
    line.loan[stream.index] = Loan::plain;
  } else {
    if (stream.index == output && line.used != 0) send_stranded_text(file, line);
    return;
  }
  buffering_for(stream, line).apply_to(file);
}

void take_buffer_back(ConsoleStream& stream, Line& line) {
  FILE& file = *stream.file;
  const Loan loan = line.loan[stream.index];
  const bool is_replaced = file._bf._base != buffering_for(stream, line).base;
  line.loan[stream.index] = Loan::none;
  if (stream.index == output) line.used = 0;
  if (file._flags == 0) return;
  if (is_replaced) {
    stream.has_own_buffering = true;
    return;
  }
  if (stream.index == errors || stream.has_own_buffering) __sflush_r(_REENT, &file);
  if (stream.index == output) line.used = file._p - line.text;
  (loan == Loan::plain ? Buffering::none(file) : displaced(stream.index)).apply_to(file);
}

// A program that asks for line buffering has it already, and better than one buffer could give.
[[gnu::cold]] void return_to_own_lines(ConsoleStream& stream) {
  FILE& file = *stream.file;
  __sflush_r(_REENT, &file);
  const DispatchLock lock;
  if ((file._flags & __SMBF) != 0) free(file._bf._base);
  file._flags &= ~__SMBF;
  Buffering::none(file).apply_to(file);
  stream.has_own_buffering = false;
}

void acquire_console(__lock& lock) {
  auto& stream = static_cast<ConsoleStream&>(lock);
  Line& line = own_line();
  const unsigned mask = in_handler() ? hinoki_mask_all() : 0;
  const bool is_outermost = line.is_idle();
  if (line.lock_depth[stream.index]++ != 0) return;
  if (is_outermost) {
    if (in_handler()) handler_mask = mask;
    if (console_lock.acquire()) wait_for_open_line(line);
    if (!console_lock.is_busy() && console_lock.was_abandoned()) {
      for (const ConsoleStream& each : console_streams) {
        if (each.has_own_buffering) repair(*each.file);
      }
    }
  }
  lend_buffer(stream, line);
}

void release_console(__lock& lock) {
  auto& stream = static_cast<ConsoleStream&>(lock);
  Line& line = own_line();
  if (line.lock_depth[stream.index] == 1) {
    if (line.loan[stream.index] != Loan::none) take_buffer_back(stream, line);
    constexpr int writes_lines = __SWR | __SLBF;
    if (stream.has_own_buffering && stream.index == output && !console_lock.is_busy() &&
        (stream.file->_flags & writes_lines) == writes_lines) {
      return_to_own_lines(stream);
    }
  }
  --line.lock_depth[stream.index];
  if (!line.is_idle()) return;
  console_lock.release();
  if (in_handler()) hinoki_restore_mask(handler_mask);
}

constexpr LockKind console_lock_kind = {acquire_console, release_console};

void forget_line(Line& line) {
  line.used = 0;
  line.lock_depth[output] = line.lock_depth[errors] = 0;
  line.loan[output] = line.loan[errors] = Loan::none;
}

// A line that is in the middle of a call is in no state to be sent.
bool has_text(const Line& line) { return line.used != 0 && line.is_idle(); }

[[gnu::cold]] void end_line(unsigned context, bool terminated) {
  Line& line = lines[context];
  // A task that ends inside a call leaves the lock to its end, as abandoned.
  if (has_text(line) && !terminated) fflush(console_streams[output].file);
  forget_line(line);
  if (open_line.line != &line) return;
  open_line.worth_waiting_for = false;
  open_line.abandoned = terminated;
}

[[gnu::cold]] void take_over_line(unsigned context) {
  Line& own = lines[system_context];
  if (!has_text(own)) forget_line(own);
  if (context == system_context || !has_text(lines[context])) return;
  end_line(system_context, false);
  own = lines[context];
  forget_line(lines[context]);
}

[[gnu::cold]] void flush_all_streams() {
  __flush_output_streams();
  for (unsigned task = 0; task < system_context; ++task) {
    take_over_line(task);
    end_line(system_context, false);
  }
  // Flushing one stream may have written to another.
  __flush_output_streams();
}

}  // namespace

[[gnu::cold]] __lock* prepare_console_stream(const _LOCK_T* slot) {
  for (int i = output; i <= errors; ++i) {
    FILE& file = __sf[i + 1];
    // Once closed, the FILE is reused for other files, which have no descriptor yet.
    if (slot != &file._lock || file._file != i + 1) continue;
    enrol(EndStep::console_line, end_line);
    shutdown_hooks.take_over_line = take_over_line;
    shutdown_hooks.flush_streams = flush_all_streams;
    file._flags = __SWR;
    Buffering::none(file).apply_to(file);
    console_streams[i] = {
        {{&console_lock_kind}, &console_lock, &file}, static_cast<StreamIndex>(i), false};
    return &console_streams[i];
  }
  return nullptr;
}

void write_to_console(const char* text, size_t size, bool is_error) {
  if (size == 0) return;
  if (open_line.abandoned) hinoki_console_write("\n", 1);
  open_line.abandoned = false;
  open_line.line = &own_line();
  hinoki_console_write(text, size);
  if (text[size - 1] == '\n') {
    open_line.line = nullptr;
    ++open_line.number;
  }
  // A task that flushes stdout in mid-line has chosen to.
  open_line.worth_waiting_for = open_line.line != nullptr && (is_error || size >= line_capacity);
}

void show_prompt() {
  const ConsoleStream& stream = console_streams[output];
  const bool has_prompt = own_line().used != 0 || !own_line().is_idle() || stream.has_own_buffering;
  if (has_prompt && stream.file->_lock == &stream) fflush(stream.file);
  if (open_line.line == &own_line()) open_line.worth_waiting_for = false;
}

}  // namespace hinoki::runtime
