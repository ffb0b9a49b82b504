load("//tools:cc.bzl", "cc_test")
load("//tools:pytest.bzl", "pytest_test")

exports_files(["service.py"])

cc_test(
    name = "server_test",
    srcs = ["server_test.cc"],
    deps = [
        "//:inputbus",
        "//bus/service",
        "//bus/service:client",
        "//third_party:gtest_main",
    ],
)

# Real processes on a real socket.
pytest_test(
    name = "program_test",
    size = "large",
    srcs = [
        "clients_test.py",
        "hardship_test.py",
        "limited_test.py",
        "neighbours_test.py",
        "protocol_test.py",
        "scanner_test.py",
    ],
    data = [
        "service.py",
        "//:manual",
        "//bus/cli:inputbus",
        "//examples:socket_client",
        "//examples/lua:menu.lua",
        "//samples:scanner.evemu",
    ],
)
