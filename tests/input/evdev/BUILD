load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "evdev_test",
    size = "small",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//input/evdev",
        "//input/evdev:decoder",
        "//input/evdev:node_rules",
        "//tests/input/support",
        "//third_party:gtest_main",
    ],
)
