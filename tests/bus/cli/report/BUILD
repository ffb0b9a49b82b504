load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "report_test",
    size = "small",
    srcs = ["report_test.cc"],
    tags = ["no_tsan"],
    deps = [
        "//bus/cli/report",
        "//core",
        "//third_party:gtest_main",
    ],
)
