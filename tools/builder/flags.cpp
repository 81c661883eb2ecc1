#include "builder/flags.h"

#include "cpu/cpu.h"

namespace hinoki::builder {
namespace {

using project::Language;

// GCC's analysis of which static variables a call may change overlooks memory barriers. With the
// whole program in view, it would keep a variable in a register across a switch to another task.
Words link_time_optimisation() { return {"-flto", "-fno-ipa-reference"}; }

// Otherwise GCC 12 marks no line of a function template as a statement, and GDB moves a breakpoint
// there to the next function.
constexpr const char* breakpoints_in_templates = "-gno-statement-frontiers";

// A source finds a kernel_id.h beside it before ours. Reading ours first lets the include guard
// that the two share turn the old one into nothing.
Words hide_stale_ids(const project::App& app) {
  if (app.cfg.empty()) return {};
  Words flags;
  for (const fs::path& file : app.parts.front().files) {
    if (file.filename() != "kernel_id.h") continue;
    if (read_file(file).find("KERNEL_ID_H") == std::string::npos) {
      throw SourceError(display_path(file),
                        "this file hides the kernel_id.h that is made from the .cfg; remove it");
    }
    flags = {"-include", "gen/kernel_id.h"};
  }
  return flags;
}

Words searched_last(const Words& includes) {
  Words flags;
  for (const std::string& include : includes)
    flags = flags + Words{"-idirafter", include.substr(2)};
  return flags;
}

}  // namespace

Flags::Flags(const project::App& app, const project::Toolchain& toolchain, Paths& paths)
    : app_(app),
      cpu_(toolchain.cpu_flags + app.board.table.list("flags")),
      system_headers_(paths(toolchain.libraries / "include")),
      builtins_header_(paths(sdk_root()) + "/sdk/include/hinoki/detail/builtins.h"),
      hide_stale_ids_(hide_stale_ids(app)) {
  for (const std::string& define : app.defines) defines_.push_back("-D" + define);
  for (const fs::path& folder : app.include_path) app_includes_.push_back("-I" + paths(folder));
  const std::string sdk = paths(sdk_root());
  const std::string arch = sdk + "/sdk/arch/" + app.board.arch;
  public_includes_ = {"-I" + sdk + "/sdk/include", "-I" + paths(app.board.folder),
                      "-I" + arch + "/include"};
  if (app.uses_network) {
    public_includes_ = public_includes_ + Words{"-I" + sdk + "/sdk/net/include",
                                                "-I" + paths(toolchain.lwip / "include")};
    no_lwip_options_ = {"-idirafter", sdk + "/sdk/net/include/no_options"};
  }
  // Through the last, "../common/" also works in a board that was copied out of the SDK.
  private_includes_ = {"-I" + sdk + "/sdk", "-I" + arch, "-I" + sdk + "/bsp",
                       "-I" + sdk + "/bsp/common"};

  // __FILE__ must not make the image depend on where the folders are. The last match wins.
  prefix_maps_ = {"-fmacro-prefix-map=" + sdk + "/="};
  for (auto part = app.parts.rbegin(); part != app.parts.rend(); ++part) {
    prefix_maps_.push_back("-fmacro-prefix-map=" + paths(part->folder) + "/=");
  }
  prefix_maps_ = prefix_maps_ + paths.debug_flags();
}

// GCC 12's summary of what a function reads overlooks a pointer that it stores and then never
// returns or throws. The caller's writes through that pointer would be dropped.
Words Flags::optimised() const {
  return {app_.profile == "size" ? "-Os" : "-O2", "-fno-ipa-modref"};
}

Words Flags::common(Language language) const {
  Words flags = cpu_ + Words{"-nostdinc"};
  if (language == Language::cxx) flags = flags + Words{"-isystem", system_headers_ + "/c++"};
  if (language == Language::cxx) flags.emplace_back(breakpoints_in_templates);
  // The SH and H8 drivers do not pass -g on to the assembler.
  flags = flags + (language == Language::assembly ? Words{"-Wa,--gdwarf-4"}
                                                  : Words{"-include", builtins_header_});
  return flags +
         Words{"-isystem", system_headers_ + "/gcc", "-isystem", system_headers_ + "/c", "-g",
               "-pipe", "-ffunction-sections", "-fdata-sections",
               // Ninja strips the colours unless it is told that they are wanted.
               "-fdiagnostics-color=always", "-Igen"} +
         defines_ + prefix_maps_;
}

// The app's folders are left off the path, so that its own timer.h or port.h hides none of ours.
Words Flags::for_sdk(const SdkUnit& unit, Language language) const {
  Words flags = common(language) + public_includes_ + private_includes_;
  if (language == Language::assembly) return flags;
  if (unit.is_network) flags = flags + searched_last(app_includes_) + no_lwip_options_;
  flags =
      flags +
      (unit.builds_quickly && !release() ? Words{"-O1", "-g1", "-fno-ipa-modref"} : optimised()) +
      Words{"-Wall", "-Wextra", "-Werror"};
  if (release() && unit.optimised_at_link) flags = flags + link_time_optimisation();
  if (language == Language::c) return flags + Words{"-std=gnu17"};
  flags.emplace_back("-std=gnu++20");
  if (!unit.supports_cxx) {
    return flags + Words{"-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"};
  }
  return flags + Words{app_.settings.flag("exceptions") ? "-fexceptions" : "-fno-exceptions"};
}

bool Flags::has_exceptions() const {
  return !app_.cfg.empty() && app_.uses_cxx && app_.settings.flag("exceptions");
}

Words Flags::dialect(const project::Part& part, Language language) const {
  Words flags;
  if (!part.encoding.empty()) {
    flags = {"-finput-charset=" + part.encoding, "-fexec-charset=" + part.encoding};
  }
  if (language == Language::assembly) return flags;
  // -Og keeps an empty delay loop, but would still drop the call to a function that is only that.
  const Words debug{"-Og", "-fno-ipa-pure-const", "-fno-ipa-modref"};
  flags = flags + (release() ? optimised() + link_time_optimisation() : debug) + Words{"-Wall"};
  // Folding functions that differ only in their types would mislead `hinoki stack` and debuggers.
  flags.emplace_back("-fno-ipa-icf");
  const bool has_kernel = !app_.cfg.empty();

  if (language == Language::c) {
    // Old programs define variables in headers, and expect `inline` functions to be linkable.
    flags = flags + (part.c_standard.empty() ? Words{"-std=gnu17", "-fcommon", "-fgnu89-inline"}
                                             : Words{"-std=" + part.c_standard, "-fcommon"});
    // An exception may pass through a C function that calls back into C++.
    if (has_exceptions()) flags.emplace_back("-fexceptions");
    return flags + part.c_flags;
  }
  const std::string standard = part.cxx_standard.empty() ? "gnu++20" : part.cxx_standard;
  flags = flags + Words{"-std=" + standard, "-Wno-psabi"};
  // One call that stands for two of different types, as in std::visit, would mislead `hinoki
  // stack`.
  flags = flags + Words{"-fno-crossjumping", "-fno-tree-tail-merge"};
  if (standard.ends_with("98") || standard.ends_with("11") || standard.ends_with("14")) {
    flags = flags + Words{"-fpermissive", "-Wno-narrowing", "-Wno-deprecated"};
  }
  if (!has_exceptions()) flags.emplace_back("-fno-exceptions");
  if (!has_kernel) flags = flags + Words{"-fno-rtti", "-fno-threadsafe-statics"};
  return flags + part.cxx_flags;
}

Words Flags::for_part(const project::Part& part, Language language) const {
  const Words tracing = app_.settings.flag("trace") ? Words{"-DHINOKI_TRACE_CALLS"} : Words{};
  return common(language) + tracing + app_includes_ + public_includes_ + no_lwip_options_ +
         hide_stale_ids_ + dialect(part, language) + part.flags;
}

Words Flags::for_cmake(Language language) const {
  // The allowances for old apps would change the meaning of `inline` in a library.
  project::Part part = app_.parts.front();
  part.c_standard = "gnu17";
  part.cxx_standard.clear();
  part.encoding.clear();
  Words flags = common(language) + dialect(part, language) + part.flags;
  std::erase_if(flags, [](const std::string& flag) {
    return flag == "-Igen" || flag == "-Wall" || flag.starts_with("-fdiagnostics-color");
  });
  const Words generated{"-I" + (app_.build_folder() / "gen").native()};
  return flags + searched_last(generated + app_includes_ + public_includes_) + no_lwip_options_;
}

Words Flags::for_tables(Language language) const {
  // Both may have a timer.h or vectors.h. Quotes find the app's first, and angle brackets ours.
  Words search{"-iquote", "gen"};
  for (const std::string& flag : app_includes_) search = search + Words{"-iquote", flag.substr(2)};
  // The interrupt entry code is in here, and is the kernel's in all but name.
  return search + public_includes_ + private_includes_ + for_part(app_.parts.front(), language) +
         optimised();
}

Words Flags::for_configurator() const {
  project::Part part = app_.parts.front();
  part.encoding.clear();
  Words flags = common(Language::c) + app_includes_ + public_includes_ +
                dialect(part, Language::c) + part.flags;
  std::erase(flags, "-g");
  return flags;
}

Words Flags::for_linker_script() const {
  return cpu_ + Words{"-nostdinc", "-Igen"} + defines_ + public_includes_ + private_includes_ +
         app_includes_;
}

Words Flags::for_link() const {
  Words flags = cpu_ + app_.board.table.list("link_flags");
  // With no memory protection, a segment's permissions mean nothing.
  flags.emplace_back("-Wl,--no-warn-rwx-segments,--no-warn-execstack");
  if (!release()) return flags;
  // The assembler runs now, and looks for what .incbin names.
  for (const std::string& include : app_includes_) flags = flags + Words{"-Xassembler", include};
  return flags + optimised() + link_time_optimisation() +
         Words{"-g", breakpoints_in_templates, "-flto-partition=one", "-ffunction-sections",
               "-fdata-sections"};
}

// Relaxation shortens code and leaves the exception tables as they were.
Words Flags::after_users_link() const {
  return has_exceptions() ? Words{"-Wl,--no-relax"} : Words{};
}

}  // namespace hinoki::builder
