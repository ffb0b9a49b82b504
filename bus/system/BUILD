load("//tools:cc.bzl", "folder_library")

# The only calls to the operating system in the bus proper: sleeping, waking, threads and standard error.
folder_library(
    name = "system",
    private_hdrs = [
        "doorbell.h",
        "read_mostly.h",
        "standard_error.h",
        "thread_owned.h",
        "threads.h",
    ],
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
