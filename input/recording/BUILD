load("//tools:cc.bzl", "public_library")

PUBLIC_HEADERS = [
    "player.h",
    "recording_input.h",
]

# Recordings of devices.
public_library(
    name = "recording",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = PUBLIC_HEADERS,
    ),
    hdrs = PUBLIC_HEADERS,
    visibility = ["//:bus_and_above"],
    deps = [
        "//input:raw",
        "//input/evdev:decoder",
        "//input/system",
        "//third_party:evdev",
        "//third_party:yaml",
    ],
)
