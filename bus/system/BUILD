load("//tools:cc.bzl", "public_library")

# Headers that no public header includes.
PRIVATE = [
    "doorbell.h",
    "read_mostly.h",
    "thread_owned.h",
    "threads.h",
]

# The only calls to the operating system in the bus proper: sleeping, waking and threads.
public_library(
    name = "system",
    srcs = glob(["*.cc"]) + PRIVATE,
    hdrs = glob(
        ["*.h"],
        exclude = PRIVATE,
    ),
    visibility = [
        "//bus:__pkg__",
        "//bus/dispatch:__pkg__",
        "//bus/journal:__pkg__",
        "//bus/lane:__pkg__",
        "//bus/overflow:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//core",
        "//input/system",
    ],
)
