load("//tools:cc.bzl", "cc_binary")

# bazel run -c opt //tests/bench
cc_binary(
    name = "bench",
    testonly = True,
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//:inputbus",
        "//:journal",
        "//tests/support:steady_stream",
        "//third_party:asio",
        "//third_party:atomic_queue",
        "//third_party:benchmark",
        "//third_party:concurrentqueue",
        "//third_party:sdl2",
        "//third_party:spdlog",
        "//third_party:xenium",
        "@sigc",
    ],
)
