#!/usr/bin/env bash
# Usage: deb.sh OUT.deb PACKAGE.tar.gz VERSION UNIT PYTHON_FILE...
set -euo pipefail
umask 022
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/inputbus
mkdir -p "$root/usr" "$root/DEBIAN"
tar -xzf "$2" -C "$root/usr"

debian=$(dirname "$0")/debian
install -m755 "$debian/postinst" "$debian/prerm" "$root/DEBIAN/"
install -Dm644 "$debian/sysusers.conf" "$root/usr/lib/sysusers.d/inputbus.conf"
mkdir -p "$root/usr/lib/systemd/system"
sed 's|/usr/local/bin/|/usr/bin/|' "$4" >"$root/usr/lib/systemd/system/inputbus.service"
for file in "${@:5}"; do
  install -Dm644 -t "$root/usr/lib/python3/dist-packages/inputbus" "$file"
done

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
Suggests: libspdlog-dev, libxkbcommon-dev, pkg-config, python3 (>= 3.11)
Description: message bus for input events
 Carries input and custom events from many threads to one, and routes them as
 cocos2d-x does. Holds the inputbus program with its systemd unit, the C++
 library with its headers, and the Python client.
CONTROL
SOURCE_DATE_EPOCH=0 dpkg-deb --root-owner-group -Zgzip --build "$root" "$1" >/dev/null
