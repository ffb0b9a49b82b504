load("//tools:cc.bzl", "cc_library", "public_library")

# Records a bus's events and their routes, plays them again, and compares.
public_library(
    name = "journal",
    srcs = [
        "cast.cc",
        "cast.h",
        "file_writer.cc",
        "file_writer.h",
        "journal.cc",
        "journal_player.cc",
        "player.cc",
        "player.h",
        "privacy.cc",
        "privacy.h",
        "route_matcher.cc",
        "route_matcher.h",
        "stand_in.cc",
        "stand_in.h",
    ],
    hdrs = [
        "journal.h",
        "journal_check.h",
        "journal_play_options.h",
        "journal_player.h",
    ],
    visibility = ["//:bus_and_above"],
    deps = [
        ":format",
        "//bus",
        "//bus/json",
        "//bus/json:converters",
        "//input/recording",
        "//input/stream",
        "//input/system",
    ],
)

# Lines to and from plain values.
cc_library(
    name = "format",
    srcs = [
        "format.cc",
        "reader.cc",
        "route.cc",
    ],
    hdrs = [
        "format.h",
        "reader.h",
        "record.h",
        "route.h",
    ],
    visibility = ["//tests:__subpackages__"],
    deps = [
        "//bus/json",
        "//core",
        "//input:raw",
        "//input/recording",
        "//third_party:json",
    ],
)
