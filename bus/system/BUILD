load("//tools:cc.bzl", "public_library")

# What an inlined post needs.
PUBLIC = ["signal.h"]

# The only calls to the operating system in the bus proper: sleeping, waking and threads.
public_library(
    name = "system",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = PUBLIC,
    ),
    hdrs = PUBLIC,
    visibility = [
        "//bus:__pkg__",
        "//bus/dispatch:__pkg__",
        "//bus/lane:__pkg__",
        "//bus/overflow:__pkg__",
        "//tests:__subpackages__",
    ],
    deps = [
        "//core",
        "//input/system",
    ],
)
