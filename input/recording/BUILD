load("//tools:cc.bzl", "cc_library", "public_library")

# It stands apart so that a program that reads only journals links none of the libraries below.
public_library(
    name = "recording_input",
    srcs = ["recording_input.cc"],
    hdrs = ["recording_input.h"],
    deps = ["//input/system"],
)

# The program merges recordings on threads of its own.
cc_library(
    name = "timeline",
    srcs = ["timeline.cc"],
    hdrs = ["timeline.h"],
    visibility = ["//:bus_and_above"],
    deps = [
        ":recording_input",
        "//input/system",
    ],
)

# Recordings of devices.
public_library(
    name = "recording",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = [
            "player.h",
            "recording_input.*",
            "timeline.*",
        ],
    ),
    hdrs = ["player.h"],
    visibility = ["//:bus_and_above"],
    deps = [
        ":recording_input",
        ":timeline",
        "//input:raw",
        "//input/evdev:decoder",
        "//input/evdev:device_rule",
        "//input/evdev:rules",
        "//input/system",
        "//third_party:evdev",
        "//third_party:yaml",
    ],
)
