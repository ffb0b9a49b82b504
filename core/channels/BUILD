load("//tools:cc.bzl", "cc_library")

# Who listens and in what order: registration, held changes and the walk.
cc_library(
    name = "channels",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//core/audiences:__pkg__"],
    deps = ["//core/inspect"],
)
