load("//tools:cc.bzl", "folder_library")

# The producers' side. Its public headers are what an inlined post needs.
folder_library(
    name = "lane",
    private_hdrs = [
        "by_priority.h",
        "causes.h",
        "hub.h",
        "lane_table.h",
        "moodycamel.h",
    ],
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
