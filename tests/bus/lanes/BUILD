load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "rig",
    testonly = True,
    srcs = ["rig.cc"],
    hdrs = ["rig.h"],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//:inputbus",
        "//third_party:spdlog",
    ],
)

cc_test(
    name = "bus_test",
    size = "medium",
    srcs = [
        "calls_test.cc",
        "fault_test.cc",
        "losses_test.cc",
        "overload_test.cc",
        "priority_test.cc",
        "promises_test.cc",
        "streams_test.cc",
    ],
    # For fault_test.cc: Lane::sendSlowly, Doorbell::ring and steady_clock::now.
    linkopts = [
        "-Wl,--wrap=_ZN8inputbus6detail4Lane10sendSlowlyENS0_7MessageENS0_4Gate5StateE",
        "-Wl,--wrap=_ZN8inputbus6detail8Doorbell4ringEv",
        "-Wl,--wrap=_ZNSt6chrono3_V212steady_clock3nowEv",
    ],
    deps = [
        ":rig",
        "//third_party:gtest_main",
    ],
)

cc_test(
    name = "races_test",
    srcs = ["races_test.cc"],
    deps = [
        ":rig",
        "//third_party:gtest_main",
    ],
)

cc_test(
    name = "allocation_test",
    srcs = ["allocation_test.cc"],
    # The sanitizers bring their own allocator.
    tags = ["no_sanitizer"],
    deps = [
        "//tests/support:steady_stream",
        "//third_party:gtest_main",
    ],
)
