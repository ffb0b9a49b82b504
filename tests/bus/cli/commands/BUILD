load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "option_values_test",
    size = "small",
    srcs = ["option_values_test.cc"],
    tags = ["no_tsan"],
    deps = [
        "//bus/cli/commands",
        "//third_party:cli11",
        "//third_party:gtest_main",
    ],
)
