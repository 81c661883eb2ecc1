// A debugging session: the server, with GDB started by us or by someone else.
#pragma once

#include <string>
#include <vector>

#include "gdb/attachment.h"
#include "runner/runner.h"

namespace hinoki::gdb {

/// Writes what an editor's launch file names, beside app.elf: `setup.gdb` and a link to `gdb`.
void write_session_files(const builder::Result& program, const fs::path& gdb, bool through_stub);

/// Starts GDB on the attached board and returns GDB's exit status.
int run_gdb(const builder::Result& program, Attachment& attachment, const fs::path& gdb,
            const std::vector<std::string>& arguments);

/// Serves the first GDB that connects.
void await_gdb(const builder::Result& program, Attachment& attachment, link::Listener& listener);

/// `hinoki sim --listen`: once GDB has left, the program runs on. Returns the exit status.
int simulate_for_gdb(const runner::Emulation& emulation, const fs::path& file, std::uint16_t port,
                     runner::Timeout timeout);

}  // namespace hinoki::gdb
