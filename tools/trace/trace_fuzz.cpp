// A console log that holds a trace, through to every file that is made of it.
#include <nlohmann/json.hpp>

#include "support/fuzzing.h"
#include "trace/export.h"

void hinoki::fuzzing::try_input(std::string_view input) {
  using namespace trace;
  Timeline timeline;
  if (!accepts([&] { timeline = build_timeline(parse_dump(input, "log")); })) return;
  Microseconds total = 0;
  for (const Lane& lane : timeline.lanes) total += lane.cpu_time();
  require(total == timeline.span.end - timeline.span.start, "the lanes share all of the time");
  require(nlohmann::json::accept(to_perfetto(timeline)), "Perfetto's file is JSON");
  require(to_svg(timeline).ends_with("</svg>\n"), "the picture is whole");
  to_summary(timeline);
}
