"""The rule for tests that are written in Python."""

def pytest_test(name, srcs, data = [], **kwargs):
    """Runs `srcs` with Debian's pytest, in a folder where `data` has its paths from the repository."""
    native.sh_test(
        name = name,
        srcs = ["//tools:pytest.sh"],
        args = ["$(rootpath %s)" % source for source in srcs],
        data = srcs + data + ["//tests/support:programs.py"],
        **kwargs
    )
