load("//tools:cc.bzl", "cc_library")

package(default_visibility = ["//bus/cli:__pkg__"])

cc_library(
    name = "replay",
    srcs = ["replay.cc"],
    hdrs = ["replay.h"],
    deps = [
        "//bus/cli:journals",
        "//bus/cli:open_recording",
        "//bus/cli:options",
        "//bus/cli:report",
        "//bus/cli:script",
        "//bus/cli:session",
        "//bus/cli:terminal",
        "//input/recording",
    ],
)

cc_library(
    name = "monitor",
    srcs = ["monitor.cc"],
    hdrs = ["monitor.h"],
    deps = [
        "//bus/cli:journals",
        "//bus/cli:live_devices",
        "//bus/cli:options",
        "//bus/cli:report",
        "//bus/cli:script",
        "//bus/cli:session",
        "//bus/cli:terminal",
        "//input/evdev",
    ],
)

cc_library(
    name = "serve",
    srcs = ["serve.cc"],
    hdrs = ["serve.h"],
    deps = [
        "//bus/cli:journals",
        "//bus/cli:live_devices",
        "//bus/cli:open_recording",
        "//bus/cli:options",
        "//bus/cli:script",
        "//bus/cli:session",
        "//bus/cli:terminal",
        "//bus/service",
        "//input/evdev",
        "//input/recording",
        "//input/system",
    ],
)

cc_library(
    name = "socket_clients",
    srcs = [
        "send.cc",
        "stats.cc",
        "watch.cc",
    ],
    hdrs = [
        "send.h",
        "stats.h",
        "watch.h",
    ],
    deps = [
        "//bus/cli:connect",
        "//bus/cli:options",
        "//bus/cli:terminal",
        "//bus/json:reader",
        "//bus/json:words",
        "//third_party:json",
        "//third_party:spdlog",
    ],
)

cc_library(
    name = "bridge",
    srcs = ["bridge.cc"],
    hdrs = ["bridge.h"],
    deps = [
        "//bus/cli:options",
        "//bus/cli:terminal",
        "//bus/cli/bridge",
        "//bus/service:client",
        "//input/system",
    ],
)

cc_library(
    name = "devices",
    srcs = ["devices.cc"],
    hdrs = ["devices.h"],
    deps = [
        "//bus/cli:live_devices",
        "//bus/cli:options",
        "//bus/cli:terminal",
        "//bus/json",
        "//input/evdev",
    ],
)

cc_library(
    name = "demo",
    srcs = [
        "demo.cc",
        "demo_recording.cc",
    ],
    hdrs = ["demo.h"],
    deps = [
        "//bus/cli:options",
        "//bus/cli:session",
        "//bus/cli:terminal",
        "//bus/cli:views",
        "//bus/json",
        "//input/recording",
    ],
)

genrule(
    name = "embed_demo_recording",
    srcs = ["//samples:demo.evemu"],
    outs = ["demo_recording.cc"],
    cmd = """{
        echo '#include "bus/cli/commands/demo.h"'
        printf 'const char* const inputbus::cli::kDemoRecording = R"evemu('
        cat $<
        echo ')evemu";'
    } >$@""",
)

cc_library(
    name = "stress",
    srcs = ["stress.cc"],
    hdrs = ["stress.h"],
    deps = [
        "//bus/cli:terminal",
        "//bus/cli/stress",
        "//bus/json:stats",
        "//third_party:spdlog",
    ],
)
