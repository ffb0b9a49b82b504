load("//tools:cc.bzl", "cc_library")

# Raw input on its way into a lane: merging, and what a full lane does.
cc_library(
    name = "overflow",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//bus:__pkg__",
        "//bus/dispatch:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//bus/lane",
        "//bus/system",
        "//input:raw",
        "//input:scan_clock",
        "//input/stream",
    ],
)
