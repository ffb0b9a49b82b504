load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "recording_test",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    data = ["//samples"],
    deps = [
        "//input/recording",
        "//tests/input/support:transcript",
        "//third_party:gtest_main",
    ],
)
