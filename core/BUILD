load("//tools:library.bzl", "public_library")

package(default_visibility = ["//visibility:public"])

# The values that cross from the other layers to the dispatcher.
public_library(
    name = "events",
    srcs = [
        "cancel_reason.cc",
        "device.cc",
        "event.cc",
        "event_name.cc",
        "key_code.cc",
    ],
    hdrs = [
        "bus_link.h",
        "cancel_reason.h",
        "controller.h",
        "device.h",
        "event.h",
        "event_acceleration.h",
        "event_controller.h",
        "event_custom.h",
        "event_device.h",
        "event_keyboard.h",
        "event_mouse.h",
        "event_name.h",
        "event_touch.h",
        "geometry.h",
        "hide_key_macros.inc",
        "key_code.h",
        "payload.h",
        "pointer_path.h",
        "post_result.h",
        "restore_key_macros.inc",
        "touch.h",
    ],
)
