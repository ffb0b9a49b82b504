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
)

exports_files(glob(["examples/*.py"]))
