load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools:pytest.bzl", "pytest_test")

cc_test(
    name = "stress_test",
    srcs = [
        "flood_test.cc",
        "races_test.cc",
    ],
    deps = [
        "//bus/stress",
        "//tests/bus/lanes:rig",
        "//third_party:gtest_main",
    ],
)

pytest_test(
    name = "command_test",
    srcs = ["command_test.py"],
    data = ["//bus/cli:inputbus"],
)
