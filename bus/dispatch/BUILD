load("//tools:cc.bzl", "public_library")

exports_files(["protocol.pml"])

# The consumer's side: merge, delivery, sleep, flush and the watchdog.
public_library(
    name = "dispatch",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["bus_options.h"],
    ),
    hdrs = ["bus_options.h"],
    visibility = [
        "//bus:__pkg__",
        "//bus/asio:__pkg__",
        "//bus/journal:__pkg__",
        "//bus/lua:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//bus/lane",
        "//bus/overflow",
        "//bus/system",
        "//core",
        "//input:scan_clock",
        "//input/stream",
        "//input/system",
        "//third_party:spdlog",
    ],
)
