workspace(name = "inputbus")

load("//third_party:builtin_rules.bzl", "builtin_rules")

builtin_rules()
