#!/usr/bin/env bash
# Usage: deb.sh OUT.deb PACKAGE.tar.gz VERSION
set -euo pipefail
umask 022
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/inputbus
mkdir -p "$root/usr" "$root/DEBIAN"
tar -xzf "$2" -C "$root/usr"

# dpkg-shlibdeps insists on a source package's layout.
touch "$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps --warnings=0 -O "$root/usr/bin/inputbus")

cat >"$root/DEBIAN/control" <<CONTROL
Package: inputbus
Version: $3
Architecture: $(dpkg --print-architecture)
Maintainer: The inputbus project
Section: utils
Priority: optional
Installed-Size: $(du -sk --apparent-size "$root/usr" | cut -f1)
Depends: ${libraries#shlibs:Depends=}, xkb-data
Recommends: libx11-data
Suggests: libspdlog-dev, libxkbcommon-dev, pkg-config
Description: message bus for input events
 Carries input and custom events from many threads to one, and routes them as
 cocos2d-x does. Holds the inputbus program, and the C++ library with its headers.
CONTROL
SOURCE_DATE_EPOCH=0 dpkg-deb --root-owner-group -Zgzip --build "$root" "$1" >/dev/null
