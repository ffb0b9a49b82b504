#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "bus/cli/commands/commands.h"
#include "bus/cli/commands/connect.h"
#include "bus/cli/commands/metrics.h"
#include "bus/cli/commands/prometheus.h"
#include "bus/cli/terminal/output.h"

namespace inputbus::cli {
namespace {

struct StatsOptions {
  ClientOptions client;
  bool json = false;
  bool prometheus = false;
};

using nlohmann::json;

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
    for (const char* name : kPercentiles)
      times += fmt::format("{} {:.1f}, ", name, latency.at(name).get<double>());
    printItem(title, fmt::format("{}from {} samples", times, countOf(latency, "samples")));
  };
  printLatency("latency_us", stats);
  for (const char* priority : kPriorities)
    printLatency(fmt::format("{}_latency_us", priority), stats.at(priority));
  if (const json& journal = stats.at("journal"); !journal.is_null()) {
    const std::string error = journal.contains("error") ? ": " + journal.at("error").get<std::string>() : "";
    printItem("journal",
              printable(fmt::format("{}{}, {} events lost, in {}", journal.at("state").get<std::string>(),
                                    error, countOf(journal, "lost"), journal.at("path").get<std::string>())));
  }
  const json& running = stats.at("running_listener");
  printItem("running_listener", running.is_null() ? "none" : printable(running.get<std::string>()));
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
