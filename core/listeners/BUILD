load("//tools:cc.bzl", "public_library")

PRIVATE = ["call_gate.h"]

# EventListener and its kinds.
public_library(
    name = "listeners",
    srcs = glob(["*.cc"]) + PRIVATE,
    hdrs = glob(
        ["*.h"],
        exclude = PRIVATE,
    ),
    visibility = ["//core/scene:__pkg__"],
    deps = ["//core/events"],
)
