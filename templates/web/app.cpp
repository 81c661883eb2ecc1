// Samples an analogue input every 10 ms, and serves the board's state on port 80.
#include "app.h"

#include <hinoki/drivers/adc.h>
#include <hinoki/hinoki.h>
#include <hinoki/network.h>
#include <hinoki/socket.h>

#include <array>
#include <chrono>
#include <cstdio>

#include "kernel_id.h"
#include "pages.h"

using namespace std::chrono_literals;

namespace {

// A client that stalls holds its server for no longer than this.
constexpr auto patience = 3s;

hinoki::Socket listener;

// Too large for the stacks, which are in the fast on-chip RAM.
struct Buffers {
  std::array<char, 2048> request;
  Page page;
};
std::array<Buffers, 4> buffers;

// Gives the request's head, or as much as fits. It is empty if the client gave up or stalled.
std::string_view read_request(const hinoki::Socket& client, std::span<char> buffer) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  std::string_view request;
  while (request.size() < buffer.size() && request.find("\r\n\r\n") == request.npos &&
         request.find("\n\n") == request.npos) {
    const auto count =
        client.receive(buffer.subspan(request.size()), deadline - std::chrono::steady_clock::now());
    if (!count || *count == 0) return {};
    request = {buffer.data(), request.size() + *count};
  }
  return request;
}

}  // namespace

void sample() {
  constexpr hinoki::AnalogInput sensor(HINOKI_PIN(7, 0));
  sensor.open().check();
  while (true) {
    latest_millivolts = sensor.read_millivolts().value();
    hinoki::this_task::wait_for_wake().check();
  }
}

void start_serving() {
  listener.listen(80, 8).check();
  hinoki_network_wait(TMO_FEVR);
  HinokiNetworkStatus network;
  hinoki_network_status(&network);
  iprintf("Serving on http://%s/\n", inet_ntoa({network.addresses.own}));
  for (const ID other : {SERVER2, SERVER3, SERVER4}) hinoki::Task(other).activate().check();
  serve(0);
}

void serve(int server) {
  auto& [request_buffer, page] = buffers[server];
  while (true) {
    hinoki::Socket client;
    if (!listener.accept(client)) continue;
    const std::string_view request = read_request(client, request_buffer);
    // A client that has gone needs no more, so the result does not matter.
    if (!request.empty()) static_cast<void>(client.send(answer(request, page), patience));
  }
}
