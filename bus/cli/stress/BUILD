load("//tools:cc.bzl", "cc_library")

# What `inputbus stress` runs.
cc_library(
    name = "stress",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//bus/cli/commands:__pkg__",
        "//tests/bus/cli:__subpackages__",
        "//tests/core:__subpackages__",  # For stream_check.h.
    ],
    deps = [
        "//bus",
        "//core",
        "//third_party:spdlog",
    ],
)
