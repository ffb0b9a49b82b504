load("@rules_cc//cc:defs.bzl", "cc_test")
load("//tools:pytest.bzl", "pytest_test")

cc_test(
    name = "parts_test",
    size = "small",
    srcs = ["parts_test.cc"],
    tags = ["no_tsan"],
    deps = [
        "//bus/cli:options",
        "//bus/cli:terminal",
        "//bus/cli:views",
        "//core",
        "//third_party:gtest_main",
    ],
)

# The real program, run as its users run it.
pytest_test(
    name = "program_test",
    srcs = [
        "commands_test.py",
        "ending_test.py",
        "plot_test.py",
        "replay_test.py",
    ],
    data = [
        "program.py",
        "recordings.py",
        "//bus/cli:inputbus",
    ],
)

pytest_test(
    name = "script_test",
    srcs = ["script_test.py"],
    data = [
        "program.py",
        "//bus/cli:inputbus",
        "//examples/lua:menu.lua",
        "//samples",
    ],
)
