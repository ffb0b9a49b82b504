#include "bus/cli/commands/prometheus.h"

#include "bus/cli/commands/metrics.h"

namespace inputbus::cli {
namespace {

// Returns the metric's whole name.
std::string declare(Output& output, std::string_view prefix, const Metric& metric) {
  std::string name = fmt::format("inputbus_{}{}{}", prefix, metric.name, metric.isCounter ? "_total" : "");
  output.formatLine("# HELP {} {}", name, metric.help);
  output.formatLine("# TYPE {} {}", name, metric.isCounter ? "counter" : "gauge");
  return name;
}

// Prints a metric for the whole bus, and one with a series for each class of lane.
template <class Read>
void printByClass(Output& output, const nlohmann::json& stats, const Metric& metric, const Read& read) {
  output.formatLine("{} {}", declare(output, "", metric), read(stats));
  const std::string name = declare(output, "class_", metric);
  for (const char* priority : kPriorities) {
    output.formatLine("{}{{priority=\"{}\"}} {}", name, priority, read(stats.at(priority)));
  }
}

}  // namespace

void printPrometheus(Output& output, const nlohmann::json& stats) {
  for (const Metric& metric : kLaneMetrics) {
    printByClass(output, stats, metric, [&](const auto& lanes) { return countOf(lanes, metric.name); });
  }
  for (const Metric& metric : kServerMetrics) {
    output.formatLine("{} {}", declare(output, "server_", metric), countOf(stats.at("server"), metric.name));
  }
  const nlohmann::json& journal = stats.at("journal");
  output.formatLine("{} {}", declare(output, "journal_", {"lost", true, "Events that the journal left out."}),
                    journal.is_null() ? 0 : countOf(journal, "lost"));
  output.formatLine("{} {:d}",
                    declare(output, "journal_", {"failing", false, "1 while the journal cannot write."}),
                    journal.contains("error"));
  // Gauges, since a summary needs the sum of the samples.
  for (const char* percentile : kPercentiles) {
    const std::string name = fmt::format("latency_{}_seconds", percentile);
    printByClass(output, stats, {name.c_str(), false, "From a post to its dispatch, sampled."},
                 [percentile](const nlohmann::json& lanes) {
                   return fmt::format("{:.9f}", lanes.at("latency_us").at(percentile).get<double>() / 1e6);
                 });
  }
  output.formatLine("{} {}",
                    declare(output, "", {"producers", false, "Devices, clients and threads with a lane."}),
                    stats.at("producers").size());
  output.formatLine("{} {:d}",
                    declare(output, "", {"running_listener", false, "1 while a listener is running."}),
                    !stats.at("running_listener").is_null());
}

}  // namespace inputbus::cli
