load("//tools:cc.bzl", "public_library")

# Headers that no public header includes.
PRIVATE = [
    "by_priority.h",
    "hub.h",
    "lane_table.h",
    "moodycamel.h",
]

# The producers' side. Its public headers are what an inlined post needs.
public_library(
    name = "lane",
    srcs = glob(["*.cc"]) + PRIVATE,
    hdrs = glob(
        ["*.h"],
        exclude = PRIVATE,
    ),
    visibility = [
        "//bus:__pkg__",
        "//bus/asio:__pkg__",
        "//bus/dispatch:__pkg__",
        "//bus/overflow:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//bus/system",
        "//core",
        "//input:raw",
        "//third_party:concurrentqueue",
    ],
)
