load("//tools:cc.bzl", "cc_library")

# The state that turns raw events into well-formed streams, on the dispatch thread.
cc_library(
    name = "stream",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//bus:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//core",
        "//input:raw",
        "//input:scan_clock",
        "//third_party:xkbcommon",
    ],
)
