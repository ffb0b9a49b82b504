#include "bus/json/stats_json.h"

#include <utility>

namespace inputbus {

void writeCounters(JsonWriter& json, const Stats& stats) {
  json.key("accepted").number(stats.accepted).key("dispatched").number(stats.dispatched);
  json.key("merged").number(stats.merged).key("dropped").number(stats.dropped);
  json.key("refused").number(stats.refused).key("depth").number(stats.depth);
  json.key("max_depth").number(stats.maxDepth).key("exceptions").number(stats.exceptions);
  json.key("ignored_touches").number(stats.ignoredTouches);
  json.key("unheard").number(stats.unheard).key("mismatched").number(stats.mismatched);
}

void writeLatency(JsonWriter& json, std::string_view key, const Latency& latency) {
  json.key(key).beginObject().key("samples").number(latency.samples);
  for (const auto& [name, time] : {std::pair{"p50", latency.p50},
                                   {"p90", latency.p90},
                                   {"p99", latency.p99},
                                   {"p999", latency.p999},
                                   {"max", latency.max}}) {
    json.key(name).number(static_cast<double>(time.count()) / 1e3);
  }
  json.endObject();
}

}  // namespace inputbus
