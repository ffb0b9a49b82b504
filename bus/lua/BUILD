load("//tools:cc.bzl", "public_library")

PUBLIC_HEADERS = [
    "lua_options.h",
    "lua_script.h",
]

# *_api.cc bind the classes, prelude/ adds what can be written in Lua, and the rest is their machinery.
public_library(
    name = "lua",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = PUBLIC_HEADERS,
    ) + [":embed_prelude"],
    hdrs = PUBLIC_HEADERS,
    visibility = ["//:bus_and_above"],
    deps = [
        "//bus/json",
        "//bus/json:converters",
        "//core",
        "//input/system",
        "//third_party:json",
        "//third_party:lua",
        "//third_party:spdlog",
    ],
)

genrule(
    name = "embed_prelude",
    # In the order in which they run.
    srcs = [
        "prelude/constants.lua",
        "prelude/geometry.lua",
        "prelude/classes.lua",
        "prelude/globals.lua",
    ],
    outs = ["prelude.cc"],
    cmd = """{
        echo '#include "bus/lua/api.h"'
        printf 'const char* const inputbus::lua::kPrelude = R"lua('
        cat $(SRCS)
        echo ')lua";'
    } >$@""",
)
