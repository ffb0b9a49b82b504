load("//tools:library.bzl", "public_library")

# Recordings of devices.
public_library(
    name = "recording",
    hdrs = [
        "player.h",
        "recording_input.h",
    ],
    visibility = ["//visibility:public"],
    deps = ["//input:raw"],
)
