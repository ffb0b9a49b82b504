load("//tools:pytest.bzl", "pytest_test")

pytest_test(
    name = "docs_test",
    timeout = "long",
    srcs = [
        "checker_test.py",
        "pages_test.py",
    ],
    data = [
        "blocks.py",
        "checker.py",
        "conftest.py",
        "//:inputbus.tar.gz",
        "//:manual",
        "//samples",
    ],
    tags = ["no_sanitizer"],
)
