workspace(name = "inputbus")

load("//third_party:builtin_rules.bzl", "builtin_rules")
load("//third_party:pkg_config.bzl", "pkg_config_library")

builtin_rules()

# A peer in the benchmark.
pkg_config_library(
    name = "sigc",
    package = "sigc++-3.0",
)
