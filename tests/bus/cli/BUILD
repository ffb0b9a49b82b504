load("//tools:pytest.bzl", "pytest_test")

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
