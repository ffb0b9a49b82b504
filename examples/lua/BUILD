exports_files(["menu.lua"])
