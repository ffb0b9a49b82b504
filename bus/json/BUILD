load("//tools:cc.bzl", "cc_library", "public_library")

# The one JSON form of an event, for the command line, the journal and the socket.
cc_library(
    name = "json",
    srcs = [
        "event_json.cc",
        "route_json.cc",
    ],
    hdrs = [
        "event_json.h",
        "route_json.h",
    ],
    visibility = [
        "//bus:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":converters",
        ":words",
        "//core",
        "//third_party:json",
    ],
)

# The bus's counters and latency.
cc_library(
    name = "stats",
    srcs = ["stats_json.cc"],
    hdrs = ["stats_json.h"],
    visibility = ["//bus:__subpackages__"],
    deps = [
        ":words",
        "//bus",
    ],
)

# What reading and writing share, and all that a client needs.
cc_library(
    name = "words",
    srcs = [
        "event_names.cc",
        "json_writer.cc",
    ],
    hdrs = [
        "event_names.h",
        "json_writer.h",
    ],
    visibility = ["//bus:__subpackages__"],
    deps = [
        "//core",
        "//third_party:json",
    ],
)

# Payloads to and from JSON, and the host's converters.
public_library(
    name = "converters",
    srcs = ["payload_converters.cc"],
    hdrs = ["payload_converters.h"],
    visibility = ["//:bus_and_above"],
    deps = [
        "//bus",
        "//third_party:json",
    ],
)

# From the JSON form to a plain value.
cc_library(
    name = "reader",
    srcs = [
        "event_reader.cc",
        "json_fields.cc",
    ],
    hdrs = [
        "event_reader.h",
        "event_value.h",
        "json_fields.h",
    ],
    visibility = [
        "//bus:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":words",
        "//input:raw",
        "//third_party:json",
        "//third_party:simdjson",
    ],
)

# From that value to a producer's lane.
cc_library(
    name = "poster",
    srcs = ["event_poster.cc"],
    hdrs = ["event_poster.h"],
    visibility = [
        "//bus:__subpackages__",
        "//tests:__subpackages__",
    ],
    deps = [
        ":converters",
        ":reader",
        "//bus",
    ],
)
