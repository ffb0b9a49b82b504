load("//tools:cc.bzl", "folder_library")

# EventListener and its kinds.
folder_library(
    name = "listeners",
    private_hdrs = ["call_gate.h"],
    visibility = ["//core/scene:__pkg__"],
    deps = ["//core/events"],
)
