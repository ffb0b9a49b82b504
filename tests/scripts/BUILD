load("//tools:pytest.bzl", "pytest_test")

pytest_test(
    name = "cycles_test",
    srcs = ["cycles_test.py"],
    data = ["//:scripts/cycles.py"],
    tags = ["no_sanitizer"],
)
