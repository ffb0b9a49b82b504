"""The rule for libFuzzer targets. tests/fuzz/run builds and runs one."""

load("//tools:cc.bzl", "cc_binary", "cc_test")

def fuzz_target(name, srcs, deps, seeds):
    """Declares `name`, the fuzzer, and a test that runs the same code once on each seed, without libFuzzer.

    Args:
      name: of the fuzzer.
      srcs: sources that define LLVMFuzzerTestOneInput.
      deps: their dependencies.
      seeds: the inputs that fuzzing starts from.
    """
    native.filegroup(name = name + "_seeds", srcs = seeds)
    cc_binary(
        name = name,
        testonly = True,
        srcs = srcs,
        data = [name + "_seeds"],
        linkopts = ["-fsanitize=fuzzer"],
        tags = ["manual"],
        deps = deps,
    )
    cc_test(
        name = name + "_seeds_test",
        srcs = srcs,
        args = ["$(locations :%s_seeds)" % name],
        data = [name + "_seeds"],
        tags = ["no_tsan"],
        deps = deps + [":seed_runner"],
    )
