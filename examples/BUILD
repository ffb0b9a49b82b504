load("//tools:cc.bzl", "cc_binary")

package(default_visibility = ["//tests:__subpackages__"])

cc_binary(
    name = "device_thread",
    srcs = ["device_thread.cc"],
    deps = ["//:inputbus"],
)

cc_binary(
    name = "worker_pool",
    srcs = ["worker_pool.cc"],
    deps = ["//:inputbus"],
)

cc_binary(
    name = "socket_client",
    srcs = ["socket_client.cc"],
    deps = ["//bus/service:client"],
)
