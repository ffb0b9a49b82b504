load("//tools:cc.bzl", "cc_library")

# What `inputbus stress` runs.
cc_library(
    name = "stress",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//bus/cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//bus",
        "//core",
        "//third_party:spdlog",
    ],
)
