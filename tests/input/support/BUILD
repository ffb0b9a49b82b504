load("//tools:cc.bzl", "cc_library")

# Devices as data, and a sink that writes down what it is given.
cc_library(
    name = "support",
    testonly = True,
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//input:raw",
        "//input/evdev:decoder",
    ],
)
