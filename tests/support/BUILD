load("@rules_cc//cc:defs.bzl", "cc_library")

exports_files(["programs.py"])

cc_library(
    name = "steady_stream",
    testonly = True,
    srcs = [
        "allocation_count.cc",
        "steady_stream.cc",
    ],
    hdrs = [
        "allocation_count.h",
        "steady_stream.h",
    ],
    visibility = ["//tests:__subpackages__"],
    deps = ["//:inputbus"],
)
