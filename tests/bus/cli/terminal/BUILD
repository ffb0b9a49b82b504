load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "interrupt_test",
    size = "small",
    srcs = ["interrupt_test.cc"],
    deps = [
        "//bus/cli/terminal",
        "//third_party:gtest_main",
    ],
)
