load("//tools:library.bzl", "public_library")

# Live devices.
public_library(
    name = "evdev",
    hdrs = ["evdev_source.h"],
    visibility = ["//visibility:public"],
    deps = ["//input:raw"],
)
