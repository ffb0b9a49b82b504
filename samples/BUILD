RECORDINGS = glob([
    "*.evemu",
    "*.txt",
    "*.yaml",
])

exports_files(RECORDINGS)

filegroup(
    name = "samples",
    srcs = RECORDINGS,
    visibility = ["//visibility:public"],
)
