load("//tools:cc.bzl", "cc_binary")

cc_binary(
    name = "kiosk",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    visibility = ["//visibility:public"],
    deps = [
        "//:sdl",
        "//:service",
        "//third_party:sdl2_ttf",
    ],
)
