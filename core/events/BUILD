load("//tools:cc.bzl", "public_library")

# Events and their parts, and the table of their kinds.
public_library(
    name = "events",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h", "*.inc"]),
    visibility = ["//core/listeners:__pkg__"],
    deps = ["//core/base"],
)
