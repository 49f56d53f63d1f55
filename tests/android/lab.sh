#!/usr/bin/env bash
# Runs a command beside two imitation Android devices: lab.sh ADBD_ROOT NO_VSOCK_LIBRARY COMMAND...
#
# Each device is a real adbd with its own /data and /sys, which lie under $DRAWBENCH_LAB/PORT. adbd is a shell with no
# password, so everything runs in private network, mount and PID namespaces, with loopback alone and no vsock or USB.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
namespaces=(--map-root-user --net --pid --fork --kill-child --mount-proc)

skip() {
    echo "Skipped: $1"
    exit 77
}

start_device() {
    local home=$DRAWBENCH_LAB/$1 entry
    mount -t tmpfs none "$home/root"
    for entry in /*; do
        if [[ -L $entry ]]; then
            cp -P "$entry" "$home/root"
        elif [[ -d $entry && $entry != /sys && $entry != /data ]]; then
            mount --mkdir --rbind "$entry" "$home/root$entry"
        fi
    done
    mount --mkdir --bind "$home/data" "$home/root/data"
    mount --mkdir --bind "$home/sys" "$home/root/sys"
    echo $$ >"$home/pid"
    exec chroot "$home/root" env ADBD_PORT="$1" PATH="$home/commands:/usr/bin:/bin" LD_PRELOAD="$3" \
        LD_LIBRARY_PATH="$(echo "$2"/usr/lib/*/android)" "$2/usr/lib/android-sdk/platform-tools/adbd"
}

inside() {
    ip link set lo up
    [[ ! -d /dev/bus/usb ]] || mount -t tmpfs none /dev/bus/usb
    unset ADB_SERVER_SOCKET ANDROID_SERIAL
    export HOME=$DRAWBENCH_LAB
    local port
    for port in 7001 7002; do
        mkdir -p "$DRAWBENCH_LAB/$port"/{root,sys,data/local/tmp,data/properties}
        cp -r "$here/commands" "$DRAWBENCH_LAB/$port"
        unshare --mount "$0" --device "$port" "$1" "$2" &>"$DRAWBENCH_LAB/$port/adbd.log" &
    done
    for port in 7001 7002; do
        for _ in {1..100}; do
            [[ $(adb connect "127.0.0.1:$port" 2>&1) != *"connected to"* ]] || break
            sleep 0.1
        done
        timeout 20 adb -s "127.0.0.1:$port" wait-for-device
    done
    "${@:3}"
}

case $1 in
--device) start_device "${@:2}" ;;
--inside) inside "${@:2}" ;;
*)
    PATH=$PATH:/usr/sbin:/sbin
    [[ -x $1/usr/lib/android-sdk/platform-tools/adbd ]] || skip "there is no adbd; scripts/test unpacks one on Debian 12"
    unshare "${namespaces[@]}" true || skip "private namespaces are not allowed here"
    DRAWBENCH_LAB=$(mktemp -d)
    export DRAWBENCH_LAB
    trap 'rm -rf "$DRAWBENCH_LAB"' EXIT
    unshare "${namespaces[@]}" "$0" --inside "$@"
    ;;
esac
