load("//tools:pytest.bzl", "pytest_test")

pytest_test(
    name = "protocol_test",
    size = "large",
    srcs = ["protocol_test.py"],
    data = ["//bus/dispatch:protocol.pml"],
    tags = ["no_sanitizer"],
)
