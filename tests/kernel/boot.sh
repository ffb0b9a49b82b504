#!/usr/bin/env bash
# boot.sh GUEST_FOLDER COMMAND PROGRAM...
# Boots the kernel that prepare.sh unpacked, under emulation and with no network, disk or input device. The
# programs land in /bin with their libraries. Prints the console, and exits with the shell command's status.
set -euo pipefail
guest=$1
command=$2
shift 2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir -p "$work"/root/{bin,dev,proc,sys,tmp,usr/share/X11}
cp "$guest/busybox" "$work/root/bin/"
cp "$guest"/*.ko "$work/root/"
cp -r /usr/share/X11/xkb "$work/root/usr/share/X11/"
for program in "$@"; do
  cp "$program" "$work/root/bin/"
  ldd "$program" | grep -o '/[^ ]*' | xargs cp -L --parents -t "$work/root"
done
cat >"$work/root/init" <<INIT
#!/bin/busybox sh
/bin/busybox --install -s /bin
export PATH=/bin
mount -t devtmpfs dev /dev && mount -t proc proc /proc && mount -t sysfs sys /sys
insmod /evdev.ko && insmod /uinput.ko
rm -r /dev/input  # It holds only "mice". The kernel makes it again for the first device.
echo "Linux \$(uname -r)"
set -f
$command
echo "GUEST_EXIT \$?"
poweroff -f
INIT
chmod +x "$work/root/init"
chmod -R a+rX "$work/root"
(cd "$work/root" && find . | cpio -o -H newc -R 0:0 --quiet) >"$work/initrd"

timeout 900 qemu-system-x86_64 -accel tcg -m 512 -smp 1 -nodefaults -nic none -display none -no-reboot \
  -serial stdio -kernel "$guest/vmlinux" -initrd "$work/initrd" \
  -append "console=ttyS0 quiet loglevel=3 panic=-1 cryptomgr.notests i8042.nokbd i8042.noaux" </dev/null |
  sed -u 's/\r$//' | tee "$work/console"
grep -qx 'GUEST_EXIT 0' "$work/console"
