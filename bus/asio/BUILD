load("//tools:cc.bzl", "public_library")

# Headers that no public header includes.
PRIVATE = ["bus_context.h"]

# A bus as a Boost.Asio executor, and waits for its events.
public_library(
    name = "asio",
    srcs = glob(["*.cc"]) + PRIVATE,
    hdrs = glob(
        ["*.h"],
        exclude = PRIVATE,
    ),
    visibility = ["//:programs"],
    deps = [
        "//bus",
        "//bus/dispatch",
        "//bus/lane",
        "//third_party:asio",
    ],
)
