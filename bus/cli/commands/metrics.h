#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json.hpp>

// What the result of the protocol's `stats` holds.
namespace inputbus::cli {

struct Metric {
  const char* name;
  bool isCounter;
  const char* help;
};

inline constexpr auto kLaneMetrics = std::to_array<Metric>({
    {"accepted", true, "Posts that a lane took."},
    {"dispatched", true, "Posts that were dispatched."},
    {"merged", true, "Posts that became part of another."},
    {"dropped", true, "Posts that were accepted and not dispatched."},
    {"refused", true, "Posts that a full or closed lane refused."},
    {"depth", false, "Posts that wait, or are being dispatched."},
    {"max_depth", false, "The most that have waited in one lane."},
    {"exceptions", true, "Exceptions from listeners."},
    {"ignored_touches", true, "Fingers that came while 64 were down."},
    {"unheard", true, "Queued custom events that no listener heard."},
    {"mismatched", true, "Events that a typed listener passed over."},
});

inline constexpr auto kServerMetrics = std::to_array<Metric>({
    {"connections", false, "Clients that are connected."},
    {"subscriptions", false, "Subscriptions of all clients."},
    {"posted", true, "Events that clients have posted."},
    {"errors", true, "Messages that were refused."},
    {"backlog_bytes", false, "Bytes that wait for clients to read them."},
    {"merged_motion", true, "Moves that slow subscribers were spared."},
    {"slow_disconnects", true, "Clients that were disconnected for not reading."},
    {"refused_connections", true, "Connections past the limit."},
    {"lost_lines", true, "Lines of output that no reader took."},
});

inline constexpr std::array kPriorities = {"input", "normal"};

inline constexpr std::array kPercentiles = {"p50", "p90", "p99", "p999", "max"};

inline std::uint64_t countOf(const nlohmann::json& counters, const char* name) {
  return counters.at(name).get<std::uint64_t>();
}

}  // namespace inputbus::cli
