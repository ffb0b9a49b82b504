load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools:library.bzl", "public_library")
load("//tools:version.bzl", "VERSION")

package(default_visibility = ["//visibility:public"])

# The values that cross from the other layers to the dispatcher.
public_library(
    name = "events",
    srcs = [
        "cancel_reason.cc",
        "device.cc",
        "event.cc",
        "event_custom.cc",
        "event_name.cc",
        "key_code.cc",
        "process_wide.cc",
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
        "name_key.h",
        "number.h",
        "payload.h",
        "pointer_path.h",
        "post_result.h",
        "process_wide.h",
        "restore_key_macros.inc",
        "stored_payload.h",
        "this_thread.h",
        "touch.h",
    ],
    local_defines = ['INPUTBUS_VERSION=\\"%s\\"' % VERSION],
)

# Listeners, the dispatcher, the scene graph and the director. routing/ is the private engine behind them.
public_library(
    name = "core",
    srcs = [
        "bus_link.cc",
        "custom_callback.cc",
        "director.cc",
        "downloads.cc",
        "dump.cc",
        "event_dispatcher.cc",
        "event_listener.cc",
        "explain.cc",
        "layer.cc",
        "node.cc",
        "node_tree.cc",
        "routing_observer.cc",
        "scene.cc",
        "subscription.cc",
        "touch_dispatcher.cc",
        "view.cc",
    ] + glob([
        "routing/*.cc",
        "routing/*.h",
    ]),
    hdrs = [
        "borrowed.h",
        "core.h",
        "custom_callback.h",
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
    # A walk's loop is a fifth slower when it straddles two cache lines. Clang ignores the first flag.
    copts = [
        "-falign-jumps=32",
        "-Wno-ignored-optimization-argument",
    ],
    deps = [":events"],
)

# The parts of the engine that the bus inlines.
cc_library(
    name = "queued_run",
    hdrs = [
        "routing/printable.h",
        "routing/queued_run.h",
    ],
    visibility = ["//bus:__pkg__"],
    deps = [":core"],
)
