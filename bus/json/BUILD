load("//tools:cc.bzl", "cc_library", "public_library")

package(default_visibility = [
    "//bus:__subpackages__",
    "//tests:__subpackages__",
])

READER = [
    "event_poster",
    "event_reader",
    "json_fields",
]

# Writes events, routes, payloads and counters as JSON.
public_library(
    name = "json",
    srcs = glob(
        ["*.cc"],
        exclude = [name + ".cc" for name in READER],
    ),
    hdrs = ["payload_converters.h"],
    visibility = ["//:optional_parts_and_above"],
    deps = [
        ":private_headers",
        "//bus",
        "//third_party:json",
    ],
)

# Reads events and posts them. It stands apart so that a program that only writes needs no simdjson.
cc_library(
    name = "reader",
    srcs = [name + ".cc" for name in READER],
    deps = [
        ":json",
        "//input/stream",
        "//third_party:simdjson",
    ],
)

cc_library(
    name = "private_headers",
    hdrs = glob(
        ["*.h"],
        exclude = ["payload_converters.h"],
    ),
    visibility = ["//visibility:private"],
)
