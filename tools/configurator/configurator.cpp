#include "configurator/configurator.h"

#include <fmt/core.h>

#include <cstdio>
#include <set>

#include "configurator/depfile.h"
#include "configurator/encoding_traps.h"
#include "configurator/id_files.h"
#include "configurator/ids.h"
#include "configurator/other_kernels.h"
#include "configurator/parser.h"
#include "configurator/preprocessor.h"
#include "configurator/tables.h"
#include "support/files.h"

namespace hinoki::configurator {
namespace {

bool print_and_judge(const Diagnostics& diagnostics) {
  fmt::print(stderr, "{}", diagnostics.text());
  return !diagnostics.failed();
}

// As #include does, INCLUDE in a nested file looks beside that file first.
void find_neighbouring_headers(Model& model) {
  const fs::path top_folder = fs::path(model.start.file->name).parent_path();
  for (Include& include : model.includes) {
    const fs::path folder = fs::path(include.place.file->name).parent_path();
    const fs::path header = folder / include.header.substr(1, include.header.size() - 2);
    std::error_code ignored;
    if (include.header[0] == '"' && folder != top_folder && fs::is_regular_file(header, ignored)) {
      const fs::path from_top = fs::relative(header, fs::absolute(top_folder / "."));
      include.header = '"' + from_top.string() + '"';
    }
  }
}

void write_outputs(const Model& model, const Request& request, const SourceFiles& files) {
  const fs::path& folder = request.output_folder;
  const fs::path c_path = folder / "kernel_cfg.c";
  const fs::path cxx_path = folder / "kernel_cfg_cxx.cpp";
  write_if_changed(folder / "kernel_id.h", kernel_id_header(model));
  write_if_changed(folder / "hinoki_config.h", counts_header(model));
  write_if_changed(folder / "objects.json", objects_json(model));
  write_if_changed(c_path, files.encode(c_source(model, c_path)));
  write_if_changed(cxx_path, files.encode(cxx_source(model, cxx_path)));
}

}  // namespace

bool run(const Request& request) {
  SourceFiles files(request);
  const Preprocessed preprocessed = preprocess(request, files);
  const SourceFile& top = files.open(request.cfg);
  std::set<std::string> inputs = {top.name};
  const TokenStream stream =
      read_tokens(preprocessed.text, top, [&](const std::string& name) -> const SourceFile& {
        const fs::path path = name;
        if (!name.starts_with('<') && path.filename() != "kernel_id.h" &&
            path.parent_path() != preprocessed.scratch_folder && fs::is_regular_file(path)) {
          inputs.insert(name);
        }
        return files.open(name);
      });

  // Either trap can be why the preprocessor failed, and its own message would not say so.
  Diagnostics diagnostics;
  for (const std::string& input : inputs) {
    report_swallowed_lines(files.open(input), diagnostics);
    if (!preprocessed.succeeded) report_full_width_spaces(files.open(input), diagnostics);
  }
  if (diagnostics.failed()) return print_and_judge(diagnostics);
  fmt::print(stderr, "{}", preprocessed.messages);
  if (!preprocessed.succeeded) {
    for (const std::string& input : inputs) {
      const SourceFile& file = files.open(input);
      if (!file.is_header() && !diagnostics.failed()) report_other_kernel(file, diagnostics);
    }
    print_and_judge(diagnostics);
    return false;
  }

  Model model = parse(stream, diagnostics);
  assign_ids(model, diagnostics);
  if (!print_and_judge(diagnostics)) return false;

  find_neighbouring_headers(model);
  write_outputs(model, request, files);
  if (!request.depfile.empty()) {
    write_file(request.depfile,
               depfile_text(request.output_folder / "kernel_id.h", {inputs.begin(), inputs.end()}));
  }
  return true;
}

bool check_comments(const std::filesystem::path& depfile, const std::string& skipped) {
  if (!fs::exists(depfile)) return true;
  Diagnostics diagnostics;
  for (const std::string& path : depfile_paths(read_file(depfile))) {
    std::error_code ignored;
    if (!path.starts_with(skipped) && fs::is_regular_file(path, ignored)) {
      report_swallowed_lines({path, clean_text(read_file(path))}, diagnostics);
    }
  }
  return print_and_judge(diagnostics);
}

}  // namespace hinoki::configurator
