load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "stage",
    testonly = True,
    srcs = ["stage.cc"],
    hdrs = ["stage.h"],
    deps = [
        "//core",
        "//third_party:gtest_main",
    ],
)

cc_test(
    name = "routing_test",
    size = "small",
    timeout = "moderate",
    srcs = [
        "callback_test.cc",
        "director_test.cc",
        "events_test.cc",
        "explain_test.cc",
        "life_cycle_test.cc",
        "order_test.cc",
        "touch_test.cc",
    ],
    tags = ["no_tsan"],
    deps = [":stage"],
)

cc_test(
    name = "with_bus_test",
    size = "small",
    timeout = "moderate",
    srcs = [
        "porting_test.cc",
        "producers_test.cc",
        "threads_test.cc",
    ],
    deps = [
        ":stage",
        "//:inputbus",
    ],
)

cc_test(
    name = "property_test",
    size = "small",
    timeout = "moderate",
    srcs = ["property_test.cc"],
    env = {"RC_PARAMS": "seed=20170317 max_success=300"},
    tags = ["no_tsan"],
    deps = [
        "//bus/cli/stress",
        "//core",
        "//third_party:gtest_main",
        "//third_party:rapidcheck",
    ],
)

# It replaces operator new, as the sanitizers do.
cc_test(
    name = "allocation_test",
    size = "small",
    srcs = ["allocation_test.cc"],
    tags = ["no_sanitizer"],
    deps = [
        "//core",
        "//third_party:gtest_main",
    ],
)
