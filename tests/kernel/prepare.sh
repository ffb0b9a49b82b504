#!/usr/bin/env bash
# prepare.sh FOLDER: unpacks (and does not install) Debian's kernel and busybox there, unless that has been done.
set -euo pipefail
[[ -f $1/vmlinux ]] && exit
mkdir -p "$1"
guest=$(realpath "$1")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Package lists of its own: the system's may name a kernel that the archive has since replaced.
mkdir -p lists/partial cache
apt=(-qq -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
echo "Downloading Debian's kernel and busybox into $guest" >&2
apt-get "${apt[@]}" update
kernel=$(apt-cache "${apt[@]:1}" depends linux-image-amd64 | awk '/Depends: linux-image/ && !seen++ { print $2 }')
apt-get "${apt[@]}" download "$kernel" busybox-static
for package in *.deb; do dpkg -x "$package" root; done
cp root/bin/busybox "$guest/"
find root \( -name evdev.ko -o -name uinput.ko \) -exec cp {} "$guest/" \;

# An uncompressed kernel saves the guest from unpacking xz under emulation.
/usr/bin/python3 - root/boot/vmlinuz-* >"$guest/vmlinux.part" <<'PYTHON'
import lzma, sys
image = open(sys.argv[1], "rb").read()
sys.stdout.buffer.write(lzma.LZMADecompressor().decompress(image[image.index(b"\xfd7zXZ\x00"):]))
PYTHON
mv "$guest/vmlinux.part" "$guest/vmlinux"
