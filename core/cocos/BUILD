load("//tools:cc.bzl", "public_library")

# What only a port of a cocos2d-x program needs.
public_library(
    name = "cocos",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//core:__pkg__"],
    deps = ["//core:dispatcher"],
)
