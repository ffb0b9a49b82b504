load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "device_config_test",
    size = "small",
    srcs = ["device_config_test.cc"],
    tags = ["no_tsan"],
    deps = [
        "//bus/config",
        "//third_party:gtest_main",
    ],
)
