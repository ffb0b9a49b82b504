load("//tools:cc.bzl", "public_library")

PUBLIC_HEADERS = glob(["journal*.h"])

# Records a bus's events and their routes, plays them again, and compares.
public_library(
    name = "journal",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = PUBLIC_HEADERS,
    ),
    hdrs = PUBLIC_HEADERS,
    visibility = ["//:programs"],
    deps = [
        "//bus",
        "//bus/dispatch",
        "//bus/json",
        "//bus/json:reader",
        "//bus/system",
        "//input/recording",
        "//input/stream",
        "//input/system",
        "//third_party:spdlog",
    ],
)
