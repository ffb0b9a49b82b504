#include "bus/cli/bridge/handover.h"

#include <nlohmann/json.hpp>

namespace inputbus::bridge {

std::string Handover::toText() const {
  nlohmann::json json = {{"run", run}, {"filters", filters}};
  if (!hasStopped) return json.dump();
  json["stop"] = {
      {"undelivered", undelivered}, {"complete", isComplete}, {"positions", nlohmann::json::array()}};
  for (const auto& [topic, serial] : positions) {
    json["stop"]["positions"].push_back({topic, serial.run, serial.number});
  }
  return json.dump();
}

std::optional<Handover> Handover::fromText(std::string_view text) try {
  const nlohmann::json json = nlohmann::json::parse(text);
  Handover handover{.hasStopped = json.contains("stop")};
  json.at("run").get_to(handover.run);
  json.at("filters").get_to(handover.filters);
  if (!handover.hasStopped) return handover;
  const nlohmann::json& stop = json.at("stop");
  stop.at("undelivered").get_to(handover.undelivered);
  stop.at("complete").get_to(handover.isComplete);
  for (const nlohmann::json& row : stop.at("positions")) {
    handover.positions.emplace(row.at(0).get<std::string>(),
                               Serial{row.at(1).get<std::uint64_t>(), row.at(2).get<std::uint64_t>()});
  }
  return handover;
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

}  // namespace inputbus::bridge
