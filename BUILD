load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "inputbus",
    hdrs = ["inputbus.h"],
    include_prefix = "inputbus",
    visibility = ["//visibility:public"],
    deps = ["//bus"],
)
