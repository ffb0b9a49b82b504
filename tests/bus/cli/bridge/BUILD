load("//tests/clients:service_test.bzl", "service_test")

# Real services, bridges and a Mosquitto, all on this machine.
service_test(
    name = "bridge_test",
    srcs = ["bridge_test.py"],
    data = ["broker.py"],
)
