load("//tools:cc.bzl", "cc_binary", "cc_library")
load("//tools:version.bzl", "VERSION")

package(default_visibility = [
    "//bus/cli:__subpackages__",
    "//tests:__subpackages__",
])

cc_binary(
    name = "inputbus",
    srcs = [
        "command_table.cc",
        "command_table.h",
        "main.cc",
        "option_kinds.h",
    ],
    local_defines = ['INPUTBUS_VERSION=\\"%s\\"' % VERSION],
    visibility = ["//visibility:public"],
    deps = [
        ":options",
        ":terminal",
        "//bus/cli/commands:bridge",
        "//bus/cli/commands:demo",
        "//bus/cli/commands:devices",
        "//bus/cli/commands:monitor",
        "//bus/cli/commands:replay",
        "//bus/cli/commands:serve",
        "//bus/cli/commands:socket_clients",
        "//bus/cli/commands:stress",
        "//third_party:cli11",
    ],
)

# Messages, exit statuses, standard output and signals: what any command needs.
cc_library(
    name = "terminal",
    srcs = [
        "interrupt.cc",
        "logger.cc",
        "output.cc",
        "terminal.cc",
    ],
    hdrs = [
        "interrupt.h",
        "logger.h",
        "output.h",
        "terminal.h",
    ],
    deps = [
        "//input/recording",
        "//input/system",
        "//third_party:spdlog",
    ],
)

cc_library(
    name = "options",
    srcs = ["option_values.cc"],
    hdrs = [
        "common_options.h",
        "device_kinds.h",
        "option_values.h",
    ],
    deps = [
        "//core",
        "//input:raw",
        "//input/recording",
    ],
)

# A director with its bus, run until the sources end or a signal comes.
cc_library(
    name = "session",
    srcs = [
        "input_listeners.cc",
        "session.cc",
    ],
    hdrs = [
        "input_listeners.h",
        "session.h",
    ],
    deps = [
        ":terminal",
        "//bus",
        "//core",
    ],
)

cc_library(
    name = "script",
    srcs = ["script.cc"],
    hdrs = ["script.h"],
    deps = [
        ":session",
        "//bus/lua",
    ],
)

cc_library(
    name = "journals",
    srcs = ["journals.cc"],
    hdrs = ["journals.h"],
    deps = [
        ":options",
        ":session",
        "//bus/journal",
    ],
)

cc_library(
    name = "live_devices",
    srcs = ["live_devices.cc"],
    hdrs = ["live_devices.h"],
    deps = [
        ":options",
        ":terminal",
        "//input/evdev",
    ],
)

# Events as readable lines, counts and pictures.
cc_library(
    name = "views",
    srcs = [
        "event_line.cc",
        "plot.cc",
        "summary.cc",
        "trace.cc",
    ],
    hdrs = [
        "event_line.h",
        "plot.h",
        "summary.h",
        "trace.h",
    ],
    deps = [
        ":options",
        ":terminal",
        "//bus/json",
        "//core",
        "//third_party:spdlog",
    ],
)

cc_library(
    name = "report",
    srcs = [
        "event_clock.cc",
        "report.cc",
    ],
    hdrs = [
        "event_clock.h",
        "report.h",
    ],
    deps = [
        ":options",
        ":session",
        ":views",
        "//bus/json",
        "//core",
    ],
)

cc_library(
    name = "open_recording",
    hdrs = ["open_recording.h"],
    deps = ["//input/recording"],
)

cc_library(
    name = "connect",
    hdrs = ["connect.h"],
    deps = [
        ":options",
        ":terminal",
        "//bus/service:client",
    ],
)
