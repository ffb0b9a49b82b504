load("//tools:cc.bzl", "cc_library", "public_library")

# Live devices.
public_library(
    name = "evdev",
    srcs = [
        "device_list.cc",
        "device_node.cc",
        "device_node.h",
        "directory_watch.cc",
        "directory_watch.h",
        "evdev_source.cc",
    ],
    hdrs = [
        "device_list.h",
        "evdev_source.h",
    ],
    visibility = ["//:bus_and_above"],
    deps = [
        ":decoder",
        "//input:raw",
        "//input/system",
        "//third_party:asio",
        "//third_party:evdev",
    ],
)

# What live devices and recordings share.
cc_library(
    name = "decoder",
    srcs = [
        "contact_tracker.cc",
        "controller_map.cc",
        "decoder.cc",
        "description.cc",
        "guess.cc",
        "protocol_a.cc",
        "touchpad.cc",
    ],
    hdrs = [
        "contact_tracker.h",
        "controller_map.h",
        "decoder.h",
        "description.h",
        "frame_assembler.h",
        "guess.h",
        "protocol_a.h",
        "touchpad.h",
    ],
    visibility = [
        "//input/recording:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//input:hat_button",
        "//input:raw",
        "//third_party:mtdev",
    ],
)
