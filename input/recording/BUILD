load("//tools:cc.bzl", "public_library")

# Recordings of devices.
public_library(
    name = "recording",
    srcs = [
        "capability_listing.cc",
        "capability_listing.h",
        "described_format.cc",
        "described_format.h",
        "evemu_format.cc",
        "evemu_format.h",
        "evtest_format.cc",
        "evtest_format.h",
        "fields.cc",
        "fields.h",
        "format.cc",
        "format.h",
        "getevent_format.cc",
        "getevent_format.h",
        "libinput_document.cc",
        "libinput_document.h",
        "libinput_format.cc",
        "libinput_format.h",
        "player.cc",
        "reader.cc",
        "reader.h",
        "recording_input.cc",
    ],
    hdrs = [
        "player.h",
        "recording_input.h",
    ],
    visibility = ["//:input_and_above"],
    deps = [
        "//input:raw",
        "//input/evdev:decoder",
        "//input/system",
        "//third_party:evdev",
        "//third_party:yaml",
    ],
)
