load("//tools:cc.bzl", "folder_library")

# Nodes, cameras and the view: transforms and drawing order.
folder_library(
    name = "scene",
    private_hdrs = [
        "camera_set.h",
        "drawing_order.h",
        "node_internals.h",
        "private_nodes.h",
        "scene_host.h",
        "transform.h",
        "visiting_camera.h",
    ],
    visibility = ["//core/inspect:__pkg__"],
    deps = ["//core/listeners"],
)
