load("//tools:cc.bzl", "public_library")

# Bus and Producer, on top of system/, lane/, overflow/ and dispatch/. Each of those may use the ones before it.
public_library(
    name = "bus",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//:optional_parts_and_above"],
    deps = [
        "//bus/dispatch",
        "//bus/lane",
        "//bus/overflow",
        "//core",
        "//input:raw",
        "//input/stream",
    ],
)
