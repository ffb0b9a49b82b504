load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "kiosk",
    srcs = [
        "canvas.cc",
        "canvas.h",
        "main.cc",
        "order_screen.cc",
        "order_screen.h",
        "widgets.cc",
        "widgets.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        "//:inputbus",
        "//bus/service",
        "//input/sdl",
        "//third_party:sdl2_ttf",
    ],
)
