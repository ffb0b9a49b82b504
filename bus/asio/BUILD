load("//tools:cc.bzl", "public_library")

public_library(
    name = "asio",
    srcs = [
        "bus_context.cc",
        "bus_context.h",
        "bus_executor.cc",
        "event_waiter.cc",
    ],
    hdrs = [
        "asio.h",
        "bus_executor.h",
        "bus_pin.h",
        "event_waiter.h",
        "wait.h",
        "wait_with.h",
    ],
    visibility = ["//:bus_and_above"],
    deps = [
        "//bus",
        "//third_party:asio",
    ],
)
