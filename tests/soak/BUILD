load("//tools:pytest.bzl", "pytest_test")

# A sanitizer holds on to freed memory.
pytest_test(
    name = "soak_test",
    srcs = ["soak_test.py"],
    data = [
        "books.py",
        "clients.py",
        "faults.py",
        "fleet.py",
        "screen.lua",
        "soak.py",
        "//bus/cli:inputbus",
    ],
    tags = ["no_sanitizer"],
)
