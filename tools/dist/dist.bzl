"""Packs the program and the libraries into an archive that works from any folder.

All parts share one static library, from which a linker takes only what a program uses. They differ in the
system libraries that their pkg-config file and their CMake target add.
"""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load("//tools:version.bzl", "VERSION")

def part(name, description, libraries, requires = [], cflags = [], libs = []):
    """One row of the package's table.

    Args:
      name: the module is inputbus-NAME and the target inputbus::NAME. The first row is plain `inputbus`.
      description: for pkg-config.
      libraries: packed with all that they depend on, and with their public headers.
      requires: the pkg-config modules that it needs beyond the first row's.
      cflags: other compiler flags that its users need.
      libs: other linker flags.

    Returns:
      A value for the `parts` of `dist`.
    """
    return struct(
        name = name,
        description = description,
        libraries = libraries,
        requires = requires,
        cflags = cflags,
        libs = libs,
    )

def _include_path(header):
    """Returns the path that include_prefix gave a header, or None if it has none."""
    _, found, rest = header.path.partition("/_virtual_includes/")
    return rest[rest.index("/inputbus/") + 1:] if found else None

def _expand(ctx, template, path, values):
    """Returns {path: a file made from the template}."""
    file = ctx.actions.declare_file(ctx.label.name + "_files/" + path)
    substitutions = {"@%s@" % key: value for key, value in dict(values, VERSION = VERSION).items()}
    ctx.actions.expand_template(template = template, output = file, substitutions = substitutions)
    return {path: file}

def _build_system_files(ctx):
    parts = json.decode(ctx.attr.parts)
    files = {}
    cmake_calls = []
    for row in parts:
        is_main = row == parts[0]
        module = row["name"] if is_main else "inputbus-" + row["name"]
        words = {key.upper(): " ".join(row[key]) for key in ["cflags", "libs"]}
        words["REQUIRES"] = " ".join(row["requires"] + ([] if is_main else parts[0]["requires"]))
        values = dict(words, MODULE = module, DESCRIPTION = row["description"])
        files.update(_expand(ctx, ctx.file._pc, "lib/pkgconfig/%s.pc" % module, values))
        arguments = [key + " " + value for key, value in words.items() if value]
        cmake_calls.append("_inputbus_add_part(%s %s)" % (row["name"], " ".join(arguments)))
    cmake = "lib/cmake/inputbus/inputbusConfig"
    files.update(_expand(ctx, ctx.file._cmake, cmake + ".cmake", {"PARTS": "\n".join(cmake_calls)}))
    files.update(_expand(ctx, ctx.file._cmake_version, cmake + "Version.cmake", {}))
    return files

def _impl(ctx):
    info = cc_common.merge_cc_infos(cc_infos = [lib[CcInfo] for lib in ctx.attr.libraries])
    files = _build_system_files(ctx)
    files["bin/inputbus"] = ctx.executable.program
    for header in info.compilation_context.headers.to_list():
        path = _include_path(header)
        if path:
            files["include/" + path] = header
    objects = []
    for linker_input in info.linking_context.linker_inputs.to_list():
        for lib in linker_input.libraries:
            objects += lib.pic_objects or lib.objects

    args = ctx.actions.args()
    args.add_all([ctx.file._pack, ctx.outputs.out])
    args.add_all(["%s=%s" % (path, file.path) for path, file in files.items()])
    args.add_all(objects)
    ctx.actions.run_shell(
        command = 'bash "$@"',
        arguments = [args],
        inputs = files.values() + objects + [ctx.file._pack],
        outputs = [ctx.outputs.out],
        mnemonic = "Dist",
        use_default_shell_env = True,
    )
    python = [file for file in ctx.files.python if file.dirname.endswith("/inputbus")]
    ctx.actions.run_shell(
        command = 'bash "$@"',
        arguments = [ctx.file._deb.path, ctx.outputs.deb.path, ctx.outputs.out.path, VERSION] +
                    [file.path for file in [ctx.file.unit] + python],
        inputs = [ctx.file._deb, ctx.outputs.out, ctx.file.unit] + python + ctx.files._debian,
        outputs = [ctx.outputs.deb],
        mnemonic = "Deb",
        use_default_shell_env = True,
    )
    return [DefaultInfo(runfiles = ctx.runfiles([ctx.outputs.out, ctx.outputs.deb]))]

_dist = rule(
    implementation = _impl,
    attrs = {
        "deb": attr.output(mandatory = True),
        "libraries": attr.label_list(providers = [CcInfo]),
        "out": attr.output(mandatory = True),
        "parts": attr.string(doc = "The table, as JSON."),
        "program": attr.label(executable = True, cfg = "target", mandatory = True),
        "python": attr.label(doc = "For the Debian package: the Python client's files."),
        "unit": attr.label(doc = "For the Debian package: the systemd unit.", allow_single_file = True, mandatory = True),
        "_cmake": attr.label(default = ":inputbusConfig.cmake.in", allow_single_file = True),
        "_cmake_version": attr.label(default = ":inputbusConfigVersion.cmake.in", allow_single_file = True),
        "_deb": attr.label(default = ":deb.sh", allow_single_file = True),
        "_debian": attr.label(default = ":debian"),
        "_pack": attr.label(default = ":pack.sh", allow_single_file = True),
        "_pc": attr.label(default = ":inputbus.pc.in", allow_single_file = True),
    },
)

def dist(name, parts, **kwargs):
    """Writes the archive `out` and the Debian package `deb`, with `program` as bin/inputbus and a list of `part`s."""
    libraries = depset([library for row in parts for library in row.libraries]).to_list()
    _dist(name = name, libraries = libraries, parts = json.encode(parts), **kwargs)
