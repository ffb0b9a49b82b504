#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "bus/cli/commands/commands.h"
#include "bus/cli/commands/connect.h"
#include "bus/cli/terminal/output.h"

namespace inputbus::cli {
namespace {

struct StatsOptions {
  ClientOptions client;
  bool json = false;
  bool prometheus = false;
};

using nlohmann::json;

struct Metric {
  const char* name;
  bool isCounter;
  const char* help;
};

constexpr auto kLaneMetrics = std::to_array<Metric>({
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

constexpr auto kServerMetrics = std::to_array<Metric>({
    {"connections", false, "Clients that are connected."},
    {"subscriptions", false, "Subscriptions of all clients."},
    {"posted", true, "Events that clients have posted."},
    {"errors", true, "Messages that were refused."},
    {"backlog_bytes", false, "Bytes that wait for clients to read them."},
    {"merged_motion", true, "Moves that slow subscribers were spared."},
    {"slow_disconnects", true, "Clients that were disconnected for not reading."},
    {"refused_connections", true, "Connections past the limit."},
});

constexpr std::array kPriorities = {"input", "normal"};

constexpr std::array<std::pair<const char*, const char*>, 5> kQuantiles = {
    {{"p50", "0.5"}, {"p90", "0.9"}, {"p99", "0.99"}, {"p999", "0.999"}, {"max", "1"}}};

std::uint64_t countOf(const json& counters, const char* name) {
  return counters.at(name).get<std::uint64_t>();
}

void printTable(Output& output, const json& stats) {
  const auto printRow = [&output](const auto& cell, const std::string& name) {
    std::string line;
    for (const Metric& metric : kLaneMetrics) {
      line += fmt::format("{:>{}}  ", cell(metric.name), std::max<std::size_t>(std::strlen(metric.name), 10));
    }
    output.printLine(line + printable(name));
  };
  printRow([](const char* name) { return name; }, "producer");
  for (const json& producer : stats.at("producers")) {
    printRow([&](const char* name) { return countOf(producer, name); },
             producer.at("name").get<std::string>());
  }
  for (const char* priority : kPriorities) {
    printRow([&](const char* name) { return countOf(stats.at(priority), name); },
             fmt::format("all {} lanes", priority));
  }
  printRow([&](const char* name) { return countOf(stats, name); }, "total, with those that have gone");

  output.printLine("");
  const auto printItem = [&output](std::string_view name, const auto& value) {
    output.formatLine("{:<21}{}", name, value);
  };
  for (const Metric& metric : kServerMetrics)
    printItem(metric.name, countOf(stats.at("server"), metric.name));
  const auto printLatency = [&](const std::string& title, const json& lanes) {
    const json& latency = lanes.at("latency_us");
    std::string times;
    for (const auto& [name, quantile] : kQuantiles)
      times += fmt::format("{} {:.1f}, ", name, latency.at(name).get<double>());
    printItem(title, fmt::format("{}from {} samples", times, countOf(latency, "samples")));
  };
  printLatency("latency_us", stats);
  for (const char* priority : kPriorities)
    printLatency(fmt::format("{}_latency_us", priority), stats.at(priority));
  const json& running = stats.at("running_listener");
  printItem("running_listener", running.is_null() ? "none" : printable(running.get<std::string>()));
}

std::string labelValue(const json& text) {
  std::string escaped;
  for (const char letter : printable(text.get<std::string>())) {
    if (letter == '\\' || letter == '"') escaped += '\\';
    escaped += letter;
  }
  return '"' + escaped + '"';
}

void printPrometheus(Output& output, const json& stats) {
  const auto declare = [&output](std::string_view prefix, const Metric& metric) {
    std::string name = fmt::format("inputbus_{}{}{}", prefix, metric.name, metric.isCounter ? "_total" : "");
    output.formatLine("# HELP {} {}", name, metric.help);
    output.formatLine("# TYPE {} {}", name, metric.isCounter ? "counter" : "gauge");
    return name;
  };
  for (const Metric& metric : kLaneMetrics) {
    output.formatLine("{} {}", declare("", metric), countOf(stats, metric.name));
    const std::string ofClass = declare("class_", metric);
    for (const char* priority : kPriorities) {
      output.formatLine("{}{{priority=\"{}\"}} {}", ofClass, priority,
                        countOf(stats.at(priority), metric.name));
    }
    const std::string name = declare("producer_", metric);
    for (const json& producer : stats.at("producers")) {
      output.formatLine("{}{{id=\"{}\",producer={}}} {}", name, countOf(producer, "id"),
                        labelValue(producer.at("name")), countOf(producer, metric.name));
    }
  }
  for (const Metric& metric : kServerMetrics) {
    output.formatLine("{} {}", declare("server_", metric), countOf(stats.at("server"), metric.name));
  }

  const auto printLatency = [&output](const std::string& metric, const std::string& labels,
                                      const json& lanes) {
    for (const auto& [name, quantile] : kQuantiles) {
      const double seconds = lanes.at("latency_us").at(name).get<double>() / 1e6;
      output.formatLine("{}{{{}quantile=\"{}\"}} {:.9f}", metric, labels, quantile, seconds);
    }
  };
  const Metric latency = {"latency_seconds", false, "From a post to its dispatch, sampled."};
  printLatency(declare("", latency), "", stats);
  const std::string ofClass = declare("class_", latency);
  for (const char* priority : kPriorities)
    printLatency(ofClass, fmt::format("priority=\"{}\",", priority), stats.at(priority));
  const std::string running = declare("", {"running_listener", false, "1 for the listener that is running."});
  if (const json& label = stats.at("running_listener"); !label.is_null()) {
    output.formatLine("{}{{listener={}}} 1", running, labelValue(label));
  }
}

ExitStatus runStats(const StatsOptions& options) {
  const json stats = connectTo(options.client).call("stats");
  Output output;
  if (options.json) {
    output.printLine(jsonLine(stats));
  } else if (options.prometheus) {
    printPrometheus(output, stats);
  } else {
    printTable(output, stats);
  }
  return output.finish();
}

}  // namespace

Action describeStats(CLI::App& command) {
  const auto options = std::make_shared<StatsOptions>();
  command.description("Print a server's counters and latency, and the listener that is running");
  CLI::Option* json = command.add_flag("--json", options->json, "Print JSON");
  command.add_flag("--prometheus", options->prometheus, "Print Prometheus's text format")->excludes(json);
  addClientOptions(command, options->client);
  command.footer(R"(Examples:
  inputbus stats
  inputbus stats --prometheus >inputbus.prom)");
  return [options] { return runStats(*options); };
}

}  // namespace inputbus::cli
