load("//tools:cc.bzl", "public_library")

PRIVATE = ["observer_list.h"]

# Observers, and routes and dumps as plain values.
public_library(
    name = "inspect",
    srcs = glob(["*.cc"]) + PRIVATE,
    hdrs = glob(
        ["*.h"],
        exclude = PRIVATE,
    ),
    visibility = ["//core/channels:__pkg__"],
    deps = ["//core/scene"],
)
