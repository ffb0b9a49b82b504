load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "sdl_test",
    size = "medium",
    srcs = [
        "controller_test.cc",
        "events_test.cc",
        "host.cc",
        "host.h",
        "window_test.cc",
        "x_server.cc",
        "x_server.h",
    ],
    # The adapter starts no thread, and the libraries that SDL loads are not built for the sanitizer.
    tags = ["no_tsan"],
    deps = [
        "//:inputbus",
        "//input/sdl",
        "//input/system",
        "//tests/support:process",
        "//third_party:gtest_main",
        "//third_party:sdl2",
    ],
)
