#include "trace/export.h"

#include <fmt/format.h>

#include <algorithm>

#include <nlohmann/json.hpp>

#include "support/json.h"
#include "support/text.h"

namespace hinoki::trace {
namespace {

std::string duration_text(Microseconds time) {
  if (time < 1000) return fmt::format("{} µs", time);
  return fmt::format("{:.2f} ms", static_cast<double>(time) / 1000);
}

std::string latency_text(const Lane& lane) {
  return lane.latencies.empty() ? "" : duration_text(lane.worst_latency());
}

class Picture {
 public:
  explicit Picture(const Timeline& timeline) : timeline_(timeline) {
    std::size_t longest = 12;
    for (const Lane& lane : timeline.lanes) longest = std::max(longest, lane.name.size());
    left_ = 24 + 8.5 * static_cast<double>(longest);
    bottom_ = top + row_height * static_cast<double>(timeline.lanes.size());
  }

  std::string draw() {
    const double right = left_ + plot_width;
    svg_ = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" font-size="13" )"
        R"(font-family="sans-serif"><rect width="{0}" height="{1}" fill="white"/>)"
        "\n",
        right + 180, bottom_ + 36);
    text(12, 24, "start", timeline_.board);
    text(right + 60, 24, "end", "CPU");
    text(right + 168, 24, "end", "Worst latency");
    double key = left_;
    for (const auto& [colour, meaning] :
         {std::pair{running, "running"}, {ready, "ready"}, {handler, "handler"}}) {
      svg_ += fmt::format(R"(<rect x="{}" y="13" width="12" height="12" fill="{}"/>)", key, colour);
      text(key + 17, 24, "start", meaning);
      key += 90;
    }
    draw_axis();
    double y = top;
    for (const Lane& lane : timeline_.lanes) {
      const char* const colour = lane.name == "idle" ? "#c9ced6" : running;
      bars(lane.latencies, y + 10, 8, ready);
      bars(lane.running, y + 5, 18, lane.is_interrupt ? handler : colour);
      text(12, y + 19, "start", lane.name);
      text(right + 60, y + 19, "end", fmt::format("{:.1f}%", timeline_.share(lane)));
      text(right + 168, y + 19, "end", latency_text(lane));
      y += row_height;
    }
    return svg_ + "</svg>\n";
  }

 private:
  static constexpr double plot_width = 640;
  static constexpr double top = 38;
  static constexpr double row_height = 28;
  static constexpr const char* running = "#2b6cb0";
  static constexpr const char* ready = "#ecc94b";
  static constexpr const char* handler = "#c53030";

  double x_of(Microseconds time) const {
    const Span& span = timeline_.span;
    return left_ + plot_width * static_cast<double>(time - span.start) /
                       static_cast<double>(span.end - span.start);
  }

  void text(double x, double y, const char* anchor, const std::string& content) {
    svg_ += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="{}" fill="#1a202c">{}</text>)"
                        "\n",
                        x, y, anchor, xml_text(content));
  }

  void draw_axis() {
    const Span& span = timeline_.span;
    Microseconds step = 1;
    // 1, 2, 5, 10 and so on.
    for (int turn = 0; step * 8 < span.end - span.start; ++turn) {
      step = turn % 3 == 1 ? step / 2 * 5 : step * 2;
    }
    for (Microseconds time = (span.start + step - 1) / step * step; time <= span.end;
         time += step) {
      svg_ +=
          fmt::format(R"(<path d="M{:.1f} {}V{}" stroke="#e2e8f0"/>)", x_of(time), top, bottom_);
      text(x_of(time), bottom_ + 20, "middle",
           fmt::format("{} ms", static_cast<double>(time) / 1000));
    }
  }

  /// Each is wide enough to see, so neighbours may merge.
  void bars(const std::vector<Span>& spans, double y, double height, const char* colour) {
    std::string path;
    double drawn_to = 0;
    for (const Span& span : spans) {
      const double start = std::max(x_of(span.start), drawn_to);
      const double end = std::max(x_of(span.end), x_of(span.start) + 0.6);
      if (end - start < 0.3) continue;
      path += fmt::format("M{0:.1f} {1}H{2:.1f}v{3}H{0:.1f}z", start, y, end, height);
      drawn_to = end;
    }
    if (!path.empty()) svg_ += fmt::format("<path d=\"{}\" fill=\"{}\"/>\n", path, colour);
  }

  const Timeline& timeline_;
  double left_;
  double bottom_;
  std::string svg_;
};

}  // namespace

// Each lane is a process, with a thread for its states and one for its calls: a call that waits
// would otherwise overlap the states in a way that the format forbids.
std::string to_perfetto(const Timeline& timeline) {
  Json events = Json::array();
  int process = 0;
  const auto name = [&](const char* what, int thread, const std::string& text) {
    events.push_back({{"ph", "M"},
                      {"name", what},
                      {"pid", process},
                      {"tid", 2 * process + thread},
                      {"args", {{"name", text}}}});
  };
  const auto slice = [&](int thread, const std::string& text, Span span,
                         const Json& details = Json::object()) {
    events.push_back({{"ph", "X"},
                      {"name", text},
                      {"pid", process},
                      {"tid", 2 * process + thread},
                      {"ts", span.start},
                      {"dur", span.end - span.start},
                      {"args", details}});
  };
  for (const Lane& lane : timeline.lanes) {
    ++process;
    name("process_name", 0, lane.name);
    name("thread_name", 0, "state");
    if (!lane.calls.empty()) name("thread_name", 1, "calls");
    for (const Span& span : lane.latencies) slice(0, "ready", span);
    for (const Span& span : lane.running) slice(0, "running", span);
    for (const Call& call : lane.calls) {
      slice(1, call.name, call.span,
            {{"argument", call.argument}, {"result", call.returned ? Json(call.result) : Json()}});
    }
  }
  return json_text({{"traceEvents", events}}) + "\n";
}

std::string to_svg(const Timeline& timeline) { return Picture(timeline).draw(); }

std::string to_summary(const Timeline& timeline) {
  std::string text = fmt::format("{:>6} {:>6} {:>14}  {} from {}\n", "CPU", "Runs", "Worst latency",
                                 duration_text(timeline.span.end - timeline.span.start),
                                 duration_text(timeline.span.start));
  for (const Lane& lane : timeline.lanes) {
    text += fmt::format("{:>5.1f}% {:>6} {:>14}  {}\n", timeline.share(lane), lane.runs,
                        latency_text(lane), lane.name);
  }
  if (timeline.overwritten != 0) {
    text += fmt::format("{} earlier events were overwritten; raise trace_records to keep more.\n",
                        timeline.overwritten);
  }
  return text;
}

}  // namespace hinoki::trace
