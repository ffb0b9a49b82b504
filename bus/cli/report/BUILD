load("//tools:cc.bzl", "cc_library")

# Events as readable lines, counts and pictures.
cc_library(
    name = "report",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//bus/cli/commands:__pkg__",
        "//tests/bus/cli:__subpackages__",
    ],
    deps = [
        "//bus/cli/terminal",
        "//bus/journal",
        "//bus/json",
        "//core",
        "//input/system",
        "//third_party:spdlog",
    ],
)
