# What the image's scripts know of USB disks. A disk is named as the kernel names it: sda.

boot_label=COLDPAIR
vault_label=coldpair-vault
signer_id=1000
inert=nosuid,nodev,noexec
mount_table=/proc/mounts

# The signer can neither mount nor open a disk itself. BusyBox has a lesser setpriv, so the path is spelled out.
as_signer() {
    /usr/bin/setpriv --reuid "$signer_id" --regid "$signer_id" --clear-groups --no-new-privs "$@"
}

# Prints the number that a USB device keeps until it is unplugged. The argument is its folder in /sys.
usb_number() {
    local bus device
    read -r bus <"$1/busnum" && read -r device <"$1/devnum" && echo "$bus-$device"
}

# Notes the USB devices that are present. They may be part of the machine, so `new_disks` passes over their disks.
note_present_devices() {
    local file
    present=" $(for file in /sys/bus/usb/devices/*/devnum; do usb_number "${file%/*}"; done | xargs) "
}

new_disks() {
    local block folder size
    for block in /sys/block/sd*; do
        read -r size <"$block/size" && [ "$size" -gt 0 ] || continue
        folder=$(realpath "$block")
        while [ -n "$folder" ] && [ ! -e "$folder/devnum" ]; do folder=${folder%/*}; done
        case $present in *" $(usb_number "$folder") "*) ;; *) echo "${block##*/}" ;; esac
    done 2>/dev/null
}

# The next stick may get the same name, but never the same serial.
serial_of() { cat "/sys/block/$1/diskseq" 2>/dev/null; }
is_plugged() { [ -n "$2" ] && [ "$(serial_of "$1")" = "$2" ]; }

# A stick chooses its own name, so only plain characters of it reach the screen.
describe() {
    local name megabytes=$(($(cat "/sys/block/$1/size") * 512 / 1000000))
    name=$(cat "/sys/block/$1/device/vendor" "/sys/block/$1/device/model" | tr -cs 'A-Za-z0-9.-' ' ')
    if [ "$megabytes" -lt 2000 ]; then echo "$name($megabytes MB)"; else echo "$name($((megabytes / 1000)) GB)"; fi
}

# Prints the device of each partition, or that of the disk if it has none.
volumes() { ls "/dev/$1"[0-9]* 2>/dev/null || echo "/dev/$1"; }

label_of() { /usr/bin/blkid --probe --match-types "$2" --match-tag LABEL --output value "$1"; }
is_vault() { [ "$(label_of "/dev/$1" ext4)" = "$vault_label" ]; }
is_boot_stick() { [ -b "/dev/${1}1" ] && [ "$(label_of "/dev/${1}1" vfat)" = "$boot_label" ]; }

starts_with_zeros() { cmp -s -n "$2" "/dev/$1" /dev/zero; }

# Reads back from the kernel that nothing in the folder $1 can run, and unmounts it otherwise.
keep_if_inert() {
    awk -v folder="$1" '$2 == folder { options = "," $4 "," }
        END { exit !(options ~ /,nosuid,/ && options ~ /,nodev,/ && options ~ /,noexec,/) }' "$mount_table" && return
    umount -l "$1"
    return 1
}

# No other file system's driver ever sees a stick that has been in an online machine.
mount_fat() {
    mount -t vfat,exfat -o "$3,$inert,uid=$signer_id,gid=$signer_id,dmask=077,fmask=177" "$1" "$2" 2>/dev/null &&
        keep_if_inert "$2"
}
