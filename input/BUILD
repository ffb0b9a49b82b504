load("//tools:cc.bzl", "public_library")

package(default_visibility = ["//:input_and_above"])

# Raw events, and the sink that sources write them to.
public_library(
    name = "raw",
    srcs = ["scan_codes.cc"],
    hdrs = [
        "input_sink.h",
        "producer_options.h",
        "raw_input.h",
        "scan_codes.h",
    ],
    deps = ["//core"],
)
