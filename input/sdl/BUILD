load("//tools:cc.bzl", "public_library")

public_library(
    name = "sdl",
    srcs = [
        "controllers.cc",
        "controllers.h",
        "fingers.cc",
        "fingers.h",
        "keyboard.cc",
        "keyboard.h",
        "mouse.cc",
        "mouse.h",
        "outlet.h",
        "sdl_adapter.cc",
        "sensors.cc",
        "sensors.h",
    ],
    hdrs = ["sdl_adapter.h"],
    visibility = ["//:input_and_above"],
    deps = [
        "//input:raw",
        "//third_party:sdl2",
    ],
)
