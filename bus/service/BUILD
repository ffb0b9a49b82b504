load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools:library.bzl", "public_library")

package(default_visibility = ["//tests:__subpackages__"])

public_library(
    name = "service",
    hdrs = ["server.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":socket",
        "//bus",
        "//bus/json:converters",
    ],
)

public_library(
    name = "client",
    srcs = ["client.cc"],
    hdrs = ["client.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":lines",
        ":socket",
        "//bus/json",
        "//bus/json:reader",
        "//third_party:json",
    ],
)

public_library(
    name = "socket",
    srcs = [
        "unix_socket.cc",
        "unix_socket.h",
    ],
    hdrs = ["socket_path.h"],
)

cc_library(
    name = "lines",
    srcs = ["line_buffer.cc"],
    hdrs = ["line_buffer.h"],
)
