load("//tools:cc.bzl", "cc_library", "public_library")
load("//tools:version.bzl", "VERSION")

package(default_visibility = ["//visibility:public"])

public_library(
    name = "core",
    srcs = glob(["**/*.cc", "routing/*.h"]),
    hdrs = glob(["**/*.h", "**/*.inc"], exclude = ["routing/*"]),
    # A walk's loop is a fifth slower when it straddles two cache lines. Clang ignores the first flag.
    copts = [
        "-falign-jumps=32",
        "-Wno-ignored-optimization-argument",
    ],
    local_defines = ['INPUTBUS_VERSION=\\"%s\\"' % VERSION],
)

# The parts of the engine that the bus inlines.
cc_library(
    name = "queued_run",
    hdrs = [
        "routing/queued_run.h",
    ],
    visibility = ["//bus/dispatch:__pkg__"],
    deps = [":core"],
)
