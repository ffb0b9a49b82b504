load("//tests/clients:service_test.bzl", "service_test")
load("//tools:cc.bzl", "cc_test")

exports_files(["version1.jsonl"])

cc_test(
    name = "journal_test",
    srcs = [
        "format_test.cc",
        "record_test.cc",
        "replay_test.cc",
        "stage.cc",
        "stage.h",
    ],
    data = [
        "version1.heard.txt",
        "version1.jsonl",
    ],
    deps = [
        "//bus/journal",
        "//bus/json",
        "//tests/bus:rig",
        "//third_party:gtest_main",
    ],
)

service_test(
    name = "program_test",
    srcs = ["program_test.py"],
    data = [
        "version1.jsonl",
        "//samples",
    ],
)
