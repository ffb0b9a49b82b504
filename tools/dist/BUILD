exports_files([
    "deb.sh",
    "inputbus.pc.in",
    "inputbusConfig.cmake.in",
    "inputbusConfigVersion.cmake.in",
    "pack.sh",
])
