#include "bus/cli/commands/watch.h"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "bus/cli/connect.h"
#include "bus/cli/interrupt.h"
#include "bus/cli/output.h"
#include "bus/json/json_writer.h"

namespace inputbus::cli {
namespace {

using nlohmann::json;

constexpr int kLinesInAWrite = 256;

json paramsOf(const WatchOptions& options) {
  json params = {{"priority", options.priority}, {"swallow", options.swallow}};
  if (!options.types.empty()) params["types"] = options.types;
  if (!options.names.empty()) params["names"] = options.names;
  if (!options.area.empty()) params["area"] = options.area;
  return params;
}

// The time, what happened, and then whatever else the event has.
std::string readableLine(json event, double origin) {
  std::string line = fmt::format("{:10.3f} ", event.value("time", origin) - origin);
  for (const char* member : {"type", "phase", "name", "key"}) {
    if (event.contains(member)) line += " " + event[member].get<std::string>();
    event.erase(member);
  }
  for (const json& touch : event.value("touches", json::array())) {
    line +=
        fmt::format("  #{} {:g},{:g}", touch.value("id", 0), touch.value("x", 0.0), touch.value("y", 0.0));
  }
  for (const char* member : {"time", "touches", "device_id", "scan_code", "samples"}) event.erase(member);
  for (const auto& member : event.items()) {
    if (member.key() == "data" || !member.value().empty())
      line += "  " + member.key() + "=" + member.value().dump();
  }
  return printable(line);
}

std::string jsonLine(const json& event) {
  std::string line;
  JsonWriter(line).tree(event);
  return line;
}

}  // namespace

ExitStatus runWatch(const WatchOptions& options) {
  const double origin =
      std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
  Client client = connectTo(options.client);
  blamingArguments([&] { client.call("subscribe", paramsOf(options)); });
  catchInterrupts();
  printMessage("watching");

  Output output;
  try {
    for (std::int64_t printed = 0; printed != options.count && output.isOpen() && !isInterrupted();) {
      if (std::optional<json> params = client.nextEvent({})) {
        json& event = params->at("event");
        output.printLine(options.json ? jsonLine(event) : readableLine(std::move(event), origin));
        if (++printed % kLinesInAWrite == 0) output.flush();
        continue;
      }
      output.flush();
      std::array<pollfd, 3> waits = {
          {{client.getDescriptor(), POLLIN, 0}, {interruptDescriptor(), POLLIN, 0}, output.watchReader()}};
      if (output.isOpen()) poll(waits.data(), waits.size(), -1);
      if (waits.back().revents != 0) output.close();
    }
  } catch (const ConnectionError&) {
    output.flush();
    throw;
  }
  return output.finish();
}

}  // namespace inputbus::cli
