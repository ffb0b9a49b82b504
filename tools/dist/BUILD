exports_files([
    "inputbus.pc.in",
    "inputbusConfig.cmake.in",
    "inputbusConfigVersion.cmake.in",
    "pack.sh",
])
