load("//tools:cc.bzl", "public_library")

# It stands apart so that a program that reads only journals links none of the libraries below.
public_library(
    name = "recording_input",
    srcs = ["recording_input.cc"],
    hdrs = ["recording_input.h"],
    deps = ["//input/system"],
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
        ],
    ),
    hdrs = ["player.h"],
    visibility = ["//:bus_and_above"],
    deps = [
        ":recording_input",
        "//input:raw",
        "//input/evdev:decoder",
        "//input/evdev:device_rule",
        "//input/evdev:rules",
        "//input/system",
        "//third_party:evdev",
        "//third_party:yaml",
    ],
)
