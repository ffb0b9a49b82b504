load("//tools:cc.bzl", "folder_library")

# Observers, and routes and dumps as plain values.
folder_library(
    name = "inspect",
    private_hdrs = ["observer_list.h"],
    visibility = ["//core/channels:__pkg__"],
    deps = ["//core/scene"],
)
