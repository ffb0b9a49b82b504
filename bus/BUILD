load("//tools:cc.bzl", "public_library")

exports_files(["dispatch/protocol.pml"])

# The headers that an inlined post needs.
FAST_PATH_HEADERS = [
    "lane/arena.h",
    "lane/gate.h",
    "lane/lane.h",
    "lane/lane_counters.h",
    "lane/lane_queue.h",
    "lane/message.h",
    "lane/room_watch.h",
    "thread_lane.h",
]

# lane/ is the producers' side and dispatch/ the consumer's.
public_library(
    name = "bus",
    srcs = [
        "bus.cc",
        "producer.cc",
        "thread_lane.cc",
    ] + glob(
        [
            "dispatch/*.cc",
            "dispatch/*.h",
            "lane/*.cc",
            "lane/*.h",
        ],
        exclude = FAST_PATH_HEADERS,
    ),
    hdrs = FAST_PATH_HEADERS + [
        "bulk_result.h",
        "bus.h",
        "bus_options.h",
        "producer.h",
        "stats.h",
        "wait_limit.h",
    ],
    visibility = ["//:bus_and_above"],
    deps = [
        "//bus/system",
        "//core",
        "//core:queued_run",
        "//input:raw",
        "//input/stream",
        "//input/system",
        "//third_party:concurrentqueue",
        "//third_party:spdlog",
    ],
)
