load("//tools:cc.bzl", "cc_library")
load(":fuzz.bzl", "fuzz_target")

package(default_testonly = True)

cc_library(
    name = "seed_runner",
    srcs = ["seed_runner.cc"],
)

# What the fuzzers of recordings and of the decoder share.
cc_library(
    name = "support",
    srcs = [
        "fuzz_recording.cc",
        "strict_sinks.cc",
    ],
    hdrs = [
        "fuzz_recording.h",
        "strict_sinks.h",
    ],
    deps = ["//input/recording"],
)

EVEMU_SAMPLES = [
    "demo",
    "gamepad",
    "protocol_a",
    "scanner",
]

[fuzz_target(
    name = format,
    srcs = [format + "_fuzzer.cc"],
    seeds = ["//samples:" + sample for sample in samples] + ["pasted_%s.txt" % format],
    deps = [":support"],
) for format, samples in {
    "evemu": [sample + ".evemu" for sample in EVEMU_SAMPLES],
    "evtest": ["touchpad.evtest.txt"],
    "getevent": ["phone.getevent.txt"],
    "libinput": ["desk.libinput.yaml"],
}.items()]

DECODER_SEEDS = dict(
    {sample: "//samples:%s.evemu" % sample for sample in EVEMU_SAMPLES},
    quirks = "decoder_quirks.evemu",
)

[genrule(
    name = sample + "_records",
    srcs = [source],
    outs = [sample + ".records"],
    cmd = "/usr/bin/python3 $(location decoder_seeds.py) $< $@",
    tools = ["decoder_seeds.py"],
) for sample, source in DECODER_SEEDS.items()]

fuzz_target(
    name = "decoder",
    srcs = ["decoder_fuzzer.cc"],
    seeds = [sample + ".records" for sample in DECODER_SEEDS],
    deps = [
        ":support",
        "//input/evdev:decoder",
    ],
)

fuzz_target(
    name = "request",
    srcs = ["request_fuzzer.cc"],
    seeds = ["requests.jsonl"],
    deps = ["//bus/service:requests"],
)

fuzz_target(
    name = "journal",
    srcs = ["journal_fuzzer.cc"],
    seeds = [
        "//tests/bus/journal:version1.jsonl",
        "//tests/bus/journal:version2.jsonl",
    ],
    deps = [
        "//:inputbus",
        "//bus/journal",
        "//third_party:spdlog",
    ],
)
