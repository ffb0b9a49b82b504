load("//tools:cc.bzl", "public_library")

PRIVATE = [
    "camera_set.h",
    "drawing_order.h",
    "node_internals.h",
    "scene_host.h",
    "transform.h",
    "visiting_camera.h",
]

# Nodes, cameras and the view: transforms and drawing order.
public_library(
    name = "scene",
    srcs = glob(["*.cc"]) + PRIVATE,
    hdrs = glob(
        ["*.h"],
        exclude = PRIVATE,
    ),
    visibility = ["//core/inspect:__pkg__"],
    deps = ["//core/listeners"],
)
