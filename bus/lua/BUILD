load("//tools:cc.bzl", "public_library")

# *_api.cc bind the classes, prelude/ adds what can be written in Lua, and the rest is their machinery.
public_library(
    name = "lua",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["lua_script.h"],
    ) + [":embed_prelude"],
    hdrs = ["lua_script.h"],
    visibility = ["//:programs"],
    deps = [
        "//bus/dispatch",
        "//bus/json",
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
