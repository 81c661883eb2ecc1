// A .cfg file, then a zero byte and the preprocessor's output. With no zero byte, they are equal.
#include "configurator/encoding_traps.h"
#include "configurator/id_files.h"
#include "configurator/ids.h"
#include "configurator/parser.h"
#include "configurator/tables.h"
#include "support/fuzzing.h"

void hinoki::fuzzing::try_input(std::string_view input) {
  using namespace configurator;
  const std::size_t zero = input.find('\0');
  const SourceFile cfg{"app.cfg", clean_text(input.substr(0, zero))};
  const SourceFile header{"app.h", cfg.text};
  Diagnostics traps;
  report_swallowed_lines(cfg, traps);
  report_full_width_spaces(cfg, traps);

  const TokenStream stream =
      read_tokens(input.substr(zero + 1), cfg, [&](const std::string& name) -> const SourceFile& {
        return name.ends_with(".h") ? header : cfg;
      });
  Diagnostics diagnostics;
  Model model = parse(stream, diagnostics);
  assign_ids(model, diagnostics);
  if (diagnostics.failed()) {
    require(diagnostics.text().starts_with("app."), "an error names its place");
    return;
  }
  int id = 0;
  for (const Statement* const task : model.by_id(Kind::task)) {
    require(task->id == ++id, "the IDs have no gaps");
  }
  for (const std::string& text :
       {c_source(model, "c"), cxx_source(model, "cxx"), kernel_id_header(model),
        counts_header(model), objects_json(model)}) {
    require(!text.empty(), "each output is written");
  }
}
