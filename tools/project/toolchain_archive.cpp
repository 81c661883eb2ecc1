#include "project/toolchain_archive.h"

#include <set>

#include "project/toolchain_variants.h"
#include "support/process.h"
#include "support/status.h"
#include "support/text.h"

namespace hinoki::project {
namespace {

// The board's folders in the cache, built or not. The system's own compiler and GDB are left out.
std::set<fs::path> cached_folders(const Board& board) {
  const Toolchain toolchain = locate_toolchain(board);
  std::set<fs::path> folders{toolchain.libraries};
  for (const fs::path& program : {fs::path(toolchain.prefix), expected_gdb(board)}) {
    const fs::path folder = program.parent_path().parent_path();
    if (folder.parent_path() == toolchain.libraries.parent_path()) folders.insert(folder);
  }
  return folders;
}

}  // namespace

void export_toolchains(const std::vector<Board>& boards, const fs::path& archive) {
  std::set<fs::path> folders;
  for (const Board& board : with_each_variant(boards)) folders.merge(cached_folders(board));
  std::erase_if(folders, [](const fs::path& folder) { return !fs::exists(folder); });
  if (folders.empty()) throw Error("no toolchain is built yet; run 'hinoki toolchain build' first");

  const TemporaryFolder scratch(fs::absolute(archive).parent_path());
  const fs::path draft = scratch.path() / archive.filename();
  std::vector<std::string> command{
      "tar",    "--create", "--auto-compress", "--force-local",
      "--file", draft,      "--directory",     folders.begin()->parent_path()};
  for (const fs::path& folder : folders) {
    status("Packing", folder.filename().string());
    command.push_back(folder.filename());
  }
  if (run_process(command) != 0) throw Error("cannot write {}", display_path(archive));
  fs::rename(draft, archive);
  status("Wrote", fmt::format("{} ({})", display_path(archive), byte_size(fs::file_size(archive))));
}

std::vector<Board> import_toolchains(const fs::path& archive) {
  if (!fs::is_regular_file(archive)) throw Error("there is no file {}", display_path(archive));
  const std::vector<Board> boards = with_each_variant(all_boards());
  const fs::path cache = locate_toolchain(boards.at(0)).libraries.parent_path();
  fs::create_directories(cache);
  // Unpacked beside the cache's folders, so that each appears whole or not at all.
  const TemporaryFolder scratch(cache);
  if (run_process({"tar", "--extract", "--no-same-owner", "--force-local", "--file",
                   fs::absolute(archive), "--directory", scratch.path()}) != 0) {
    throw Error("{} is damaged or is not an archive; nothing was imported", display_path(archive));
  }

  std::vector<Board> served;
  for (const Board& board : boards) {
    const Toolchain toolchain = locate_toolchain(board);
    bool in_archive = false;
    for (const fs::path& folder : cached_folders(board)) {
      const fs::path unpacked = scratch.path() / folder.filename();
      if (!fs::is_directory(fs::symlink_status(unpacked))) continue;
      // The compiler and GDB alone do not call for building a variant that the archive lacks.
      in_archive |= folder == toolchain.libraries;
      if (fs::exists(folder)) {
        status("Kept", folder.filename().string() + ", which is already here");
        continue;
      }
      write_file(unproved_mark(toolchain), "");
      fs::rename(unpacked, folder);
      status("Imported", folder.filename().string());
    }
    if (in_archive) served.push_back(board);
  }
  if (served.empty()) {
    throw Error("{} holds no toolchain for this release of Hinoki; export it from the same release",
                display_path(archive));
  }
  return served;
}

}  // namespace hinoki::project
