load("//tools:cc.bzl", "cc_test")
load("//tools:pytest.bzl", "pytest_test")

cc_test(
    name = "stress_test",
    srcs = ["flood_test.cc"],
    deps = [
        "//bus/cli/stress",
        "//third_party:gtest_main",
    ],
)

pytest_test(
    name = "command_test",
    srcs = ["command_test.py"],
    data = ["//bus/cli:inputbus"],
)
