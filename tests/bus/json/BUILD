load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "json_test",
    size = "small",
    srcs = ["event_json_test.cc"],
    tags = ["no_tsan"],
    deps = [
        "//bus/json",
        "//core",
        "//third_party:gtest_main",
        "//third_party:json",
    ],
)
