"""The rule for tests that drive the real program with the Python client."""

load("//tools:pytest.bzl", "pytest_test")

def service_test(name, srcs, data = [], env = {}, **kwargs):
    """A pytest_test that can import `inputbus` and `processes`, and has the fixture `machine`."""
    pytest_test(
        name = name,
        srcs = srcs,
        data = data + [
            "//bus/cli:inputbus",
            "//clients/python",
            "//examples/lua:menu.lua",
            "//tests/clients:machine_fixture.py",
            "//tests/clients:processes.py",
        ],
        env = dict(env, PYTEST_PLUGINS = "machine_fixture", PYTHONPATH = "clients/python:tests/clients"),
        **kwargs
    )
