package(default_visibility = ["//tests:__subpackages__"])

filegroup(
    name = "python",
    srcs = glob([
        "build_backend/*.py",
        "inputbus/*.py",
    ]) + [
        "inputbus/py.typed",
        "pyproject.toml",
    ],
    visibility = [
        "//:__pkg__",
        "//tests:__subpackages__",
    ],
)

exports_files(glob(["examples/*.py"]))
