load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/dist:dist.bzl", "dist", "part")

cc_library(
    name = "inputbus",
    hdrs = [
        "cocos2d.h",
        "inputbus.h",
    ],
    include_prefix = "inputbus",
    visibility = ["//visibility:public"],
    deps = ["//bus"],
)

# The optional parts, as outside projects name them. What they are made of is not visible outside.
[cc_library(
    name = name,
    visibility = ["//visibility:public"],
    deps = [":inputbus"] + libraries,
) for name, libraries in {
    "devices": ["//bus/config", "//input/evdev", "//input/recording"],
    "sdl": ["//input/sdl"],
    "lua": ["//bus/lua"],
    "service": ["//bus/service", "//bus/service:client"],
    "asio": ["//bus/asio"],
    "journal": ["//bus/journal"],
}.items()]

# The layers: core/ may use neither of the others, and input/ may not use bus/. This package sees them all.
package_group(
    name = "bus_and_above",
    includes = [":programs"],
    packages = ["//bus/..."],
)

# What may use the bus proper and its JSON.
package_group(
    name = "optional_parts_and_above",
    includes = [":programs"],
    packages = [
        "//bus/asio",
        "//bus/journal",
        "//bus/json",
        "//bus/lua",
        "//bus/service",
    ],
)

# What may use an optional part.
package_group(
    name = "programs",
    packages = [
        "//",
        "//bus/cli/...",
        "//examples/...",
        "//tests/...",
    ],
)

package_group(
    name = "input_and_above",
    includes = [":bus_and_above"],
    packages = ["//input/..."],
)

# Each part becomes a pkg-config module and a CMake target. docs/package.md lists them.
dist(
    name = "dist",
    out = "inputbus.tar.gz",
    deb = "inputbus.deb",
    parts = [
        part(
            name = "inputbus",
            description = "Carries input and custom events from many threads to one",
            libraries = [":inputbus"],
            requires = [
                "spdlog",
                "xkbcommon",
            ],
        ),
        part(
            name = "devices",
            description = "Live input devices and their recordings, as sources for inputbus",
            libraries = [":devices"],
            requires = [
                "libevdev",
                "libudev",
                "mtdev",
                "yaml-cpp",
            ],
        ),
        part(
            name = "sdl",
            description = "SDL2's events as a source for inputbus",
            libraries = [":sdl"],
            requires = ["sdl2"],
        ),
        part(
            name = "lua",
            description = "Lua scripts with cocos2d-x's event API, for inputbus",
            libraries = [":lua"],
            requires = ["lua5.4-c++"],
        ),
        part(
            name = "service",
            description = "The socket server and its client, for inputbus",
            libraries = [":service"],
            libs = ["-lsimdjson"],
        ),
        part(
            name = "asio",
            description = "An inputbus as a Boost.Asio executor, and waits for its events",
            libraries = [":asio"],
        ),
        part(
            name = "journal",
            description = "Records the events of an inputbus, plays them again and compares their routes",
            libraries = [":journal"],
            libs = ["-lsimdjson"],
        ),
    ],
    program = "//bus/cli:inputbus",
    python = "//clients/python",
    unit = "systemd/inputbus.service",
    visibility = ["//tests:__subpackages__"],
)

exports_files([
    "docs/kiosk-devices.md",
    "scripts/cycles.py",
    "systemd/inputbus.service",
])

# //tests/docs checks the code in these.
filegroup(
    name = "manual",
    srcs = glob([
        "*.md",
        "docs/**/*.md",
    ]),
    visibility = ["//tests:__subpackages__"],
)
