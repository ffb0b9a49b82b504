load("@rules_cc//cc:defs.bzl", "cc_test")

# One source, since each pays for Asio's headers.
cc_test(
    name = "asio_test",
    srcs = ["asio_test.cc"],
    deps = [
        "//:inputbus",
        "//bus/asio",
        "//third_party:gtest_main",
    ],
)
