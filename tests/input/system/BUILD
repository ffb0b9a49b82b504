load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "rate_limit_test",
    size = "small",
    srcs = ["rate_limit_test.cc"],
    tags = ["no_tsan"],
    deps = [
        "//input/system",
        "//third_party:gtest_main",
    ],
)
