// What the server says. To add a page, write a function like these and name it in answer().
#include "pages.h"

#include <hinoki/heap.h>
#include <hinoki/network.h>
#include <hinoki/task_usage.h>

#include "app.h"

namespace {

void status_as_json(Page& page) {
  const HinokiHeapUsage heap = hinoki_heap_usage();
  HinokiNetworkStatus network{};
  hinoki_network_status(&network);
  page.begin("200 OK", "application/json");
  page << R"({"millivolts":)" << latest_millivolts << R"(,"heap":{"used":)" << heap.used
       << R"(,"free":)" << heap.free << R"(},"network":{"received":)" << network.frames_received
       << R"(,"sent":)" << network.frames_sent << R"(,"sockets":)" << network.sockets_used
       << R"(,"pool_items":)" << network.pool_items_used << R"(,"memory":)" << network.memory_used
       << R"(},"tasks":[)";
  HinokiTaskUsage task;
  for (ID id = 1; hinoki_task_usage(id, &task) == E_OK; ++id) {
    page << (id > 1 ? "," : "") << R"({"name":")" << task.name << R"(","stack_used":)"
         << task.stack_used << R"(,"stack_size":)" << task.stack_size << "}";
  }
  page << "]}\n";
}

void status_as_html(Page& page) {
  const HinokiHeapUsage heap = hinoki_heap_usage();
  page.begin("200 OK", "text/html");
  page << R"(<!doctype html>
<html lang="en"><meta name="viewport" content="width=device-width"><title>Board status</title>
<link rel="icon" href="data:,">
<style>body{font:16px/1.5 system-ui;max-width:34em;margin:2em auto;padding:0 1em}
table{width:100%;border-collapse:collapse}th,td{text-align:left;border-bottom:1px solid #ddd}
meter{width:8em}output{font-size:2em}</style>
<h1>Board status</h1>
<h2>Analogue input</h2><p><output id="input">)"
       << latest_millivolts << "</output> mV</p>\n<h2>Heap</h2><p>" << heap.used << " bytes used, "
       << heap.free << " free</p>\n<h2>Tasks</h2><table><tr><th>Name<th>Stack, in bytes<th>\n";
  HinokiTaskUsage task;
  for (ID id = 1; hinoki_task_usage(id, &task) == E_OK; ++id) {
    page << "<tr><td>" << task.name << "<td>" << task.stack_used << " of " << task.stack_size
         << "<td><meter value=" << task.stack_used << " max=" << task.stack_size << "></meter>\n";
  }
  page << R"(</table><p><a href="/status.json">The same as JSON</a></p>
<script>setInterval(async () => {
  input.textContent = (await (await fetch("/status.json")).json()).millivolts;
}, 500)</script>
)";
}

void complain(Page& page, std::string_view status, std::string_view about) {
  page.begin(status, "text/html");
  page << "<!doctype html><title>" << status << "</title><h1>" << status << "</h1><p>"
       << Page::Escaped{about.substr(0, 200)} << "</p>\n";
}

}  // namespace

std::string_view answer(std::string_view request, Page& page) {
  const std::string_view line = request.substr(0, request.find_first_of("\r\n"));
  if (!line.starts_with("GET /")) {
    complain(page, "400 Bad Request", line);
    return page.text();
  }
  const std::string_view path = line.substr(4, line.find_first_of(" ?", 4) - 4);
  if (path == "/") {
    status_as_html(page);
  } else if (path == "/status.json") {
    status_as_json(page);
  } else {
    complain(page, "404 Not Found", path);
  }
  return page.text();
}
