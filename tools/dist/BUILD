exports_files([
    "deb.sh",
    "inputbus.pc.in",
    "inputbusConfig.cmake.in",
    "inputbusConfigVersion.cmake.in",
    "pack.sh",
])

filegroup(
    name = "debian",
    srcs = glob(["debian/*"]),
    visibility = ["//:__pkg__"],
)
