load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "recording_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = ["//samples"],
    deps = [
        "//input/recording",
        "//tests/input/support",
        "//third_party:gtest_main",
    ],
)
