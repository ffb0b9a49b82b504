load("@rules_cc//cc:defs.bzl", "cc_library")

# The one JSON form of an event, for the command line, the journal and the socket.
cc_library(
    name = "json",
    srcs = [
        "event_json.cc",
        "event_names.cc",
        "json_writer.cc",
        "route_json.cc",
    ],
    hdrs = [
        "event_json.h",
        "event_names.h",
        "json_writer.h",
        "route_json.h",
    ],
    visibility = [
        "//bus:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//core",
        "//third_party:json",
    ],
)
