load("//tools:cc.bzl", "cc_library")

# Custom events between a service's socket and an MQTT broker, for the `bridge` command.
cc_library(
    name = "bridge",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = [
        "//bus/cli:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//bus/service:client",
        "//input/system",
        "//third_party:json",
        "//third_party:mosquitto",
    ],
)
