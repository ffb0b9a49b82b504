load("//tools:cc.bzl", "cc_binary")

# The program. Each folder is one library: all may use terminal/, and only commands/ uses the others.
cc_binary(
    name = "inputbus",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        "//bus/cli/commands",
        "//bus/cli/terminal",
    ],
)
