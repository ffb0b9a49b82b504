"""The rule for libraries whose headers go into the package."""

load("@rules_cc//cc:defs.bzl", "cc_library")

def public_library(name, **kwargs):
    """A cc_library whose `hdrs` are included as "inputbus/<package>/<file>".

    Private headers belong in `srcs`, or in a plain cc_library, and are included as "<package>/<file>".
    """
    cc_library(
        name = name,
        include_prefix = "inputbus/" + native.package_name(),
        **kwargs
    )
