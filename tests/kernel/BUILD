load("//tools:cc.bzl", "cc_binary")

# No cc_test: it makes devices, so it runs only in the virtual machine that tests/kernel/run boots.
cc_binary(
    name = "kernel_tests",
    testonly = True,
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//:inputbus",
        "//input/evdev",
        "//input/evdev:decoder",
        "//input/recording",
        "//input/system",
        "//tests/input/support",
        "//tests/support:process",
        "//third_party:gtest_main",
    ],
)
