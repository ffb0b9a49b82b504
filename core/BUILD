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

public_library(
    name = "core",
    hdrs = [
        "borrowed.h",
        "core.h",
        "director.h",
        "downloads.h",
        "dump.h",
        "event_dispatcher.h",
        "event_focus.h",
        "event_listener.h",
        "event_listener_custom.h",
        "event_listener_input.h",
        "event_listener_touch.h",
        "explain.h",
        "layer.h",
        "life_cycle.h",
        "node.h",
        "routing_observer.h",
        "scene.h",
        "subscription.h",
        "touch_dispatcher.h",
        "view.h",
    ],
    deps = [":events"],
)
