load("//tools:cc.bzl", "cc_test")

cc_test(
    name = "lua_test",
    srcs = [
        "api_test.cc",
        "safety_test.cc",
        "script_fixture.cc",
        "script_fixture.h",
    ],
    deps = [
        "//:inputbus",
        "//bus/json",
        "//bus/lua",
        "//tests/support:log_book",
        "//third_party:gtest_main",
        "//third_party:json",
    ],
)
