load("//tools:cc.bzl", "cc_binary")

# bazel run -c opt //tests/bench/service
cc_binary(
    name = "service",
    testonly = True,
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//:inputbus",
        "//bus/service",
        "//bus/service:client",
        "//bus/service:socket",
        "//tests/support:process",
        "//third_party:mosquitto",
    ],
)
