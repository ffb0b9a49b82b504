load("//tools:pytest.bzl", "pytest_test")

pytest_test(
    name = "threads_test",
    srcs = ["threads_test.py"],
    data = [
        "//examples:device_thread",
        "//examples:worker_pool",
    ],
)
