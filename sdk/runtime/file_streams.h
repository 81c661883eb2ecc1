#pragma once

#include <sys/lock.h>

// Flushes every stream that is being written. Our build of newlib has fflush(NULL) call it.
extern "C" int __flush_output_streams();

namespace hinoki::runtime {

// Returns the lock for a stream that is being opened, other than stdout and stderr.
__lock* prepare_file_stream(_LOCK_T* slot);

}  // namespace hinoki::runtime
