load("//tools:cc.bzl", "cc_library")

# Who holds which touch, key and button, the focus, and the cancels that are owed.
cc_library(
    name = "audiences",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//core/routing:__pkg__"],
    deps = ["//core/channels"],
)
