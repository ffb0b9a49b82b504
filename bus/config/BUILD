load("//tools:cc.bzl", "public_library")

# The config file. It lies above input/ because it checks settings as a bus does.
public_library(
    name = "config",
    srcs = [
        "config_document.cc",
        "config_document.h",
        "device_config.cc",
    ],
    hdrs = ["device_config.h"],
    visibility = ["//:programs"],
    deps = [
        "//input/evdev:device_rule",
        "//input/evdev:rules",
        "//input/stream",
        "//third_party:yaml",
    ],
)
