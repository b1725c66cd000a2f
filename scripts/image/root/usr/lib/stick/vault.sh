# Finding, preparing and mounting the vault stick.

look=/run/look

# Mounts the vault stick at /vault, and sets `disk` and `serial`. Only a stick that the person plugs in at this question
# is looked at. A label proves nothing, since the online machine can write any to a request stick.
open_vault() {
    while :; do
        note_present_devices
        title "The vault stick"
        [ -z "$notice" ] || say "$notice"
        say "Your keys lie on a USB stick of their own, which must never go into another machine." \
            "The first time, take a new stick. The boot stick is no longer needed, and can come out."
        say "Plug in the vault stick now. If it is in already, take it out and plug it in again."
        wait_for_disk
        notice=
        if is_vault "$disk" || prepare_vault; then mount_vault && return; fi
    done
}

wait_for_disk() {
    until disk=$(new_disks | head -n 1) && [ -n "$disk" ]; do sleep 1; done
    serial=$(serial_of "$disk")
    # Its partitions appear a moment after the disk.
    sleep 1
}

# Succeeds only if all of the disk was looked into, and otherwise prints why it must not be erased.
may_be_erased() {
    local volume keys
    is_boot_stick "$disk" && echo "is the boot stick" && return 1
    starts_with_zeros "$disk" 1048576 && return
    mkdir -p "$look"
    for volume in $(volumes "$disk"); do
        if ! mount_fat "$volume" "$look" ro; then
            echo "holds something other than FAT or exFAT, which could be a vault"
            return 1
        fi
        keys=$(find "$look" -iname manifest.json -o -iname '*.backup' -o -iname 'UTC--*') || keys=unknown
        umount "$look"
        [ "$keys" = unknown ] && return 1
        [ -n "$keys" ] && echo "seems to hold a vault, a backup or a keystore" && return 1
    done
    return 0
}

prepare_vault() {
    local name reason
    name=$(describe "$disk")
    if ! reason=$(may_be_erased); then
        notice="$name ${reason:-could not be read to its end}, so it was left as it is."
        return 1
    fi

    title "Make this the vault stick?"
    say "$name holds no vault. Making it the vault stick ERASES EVERYTHING on it."
    ask "To erase it, type ERASE. To leave it, press Enter:"
    notice="$name was left as it is."
    [ "$answer" = ERASE ] && is_plugged "$disk" "$serial" || return 1

    echo "Preparing the stick."
    notice="$name could not be written. Take another stick."
    format_vault
}

# A vault needs little room, so at most 1 GiB is formatted, and all of that at once.
format_vault() {
    local kibibytes=$(($(cat "/sys/block/$disk/size") / 2))
    dd if=/dev/zero of="/dev/$disk" bs=1M count=1 conv=fsync status=none &&
        /usr/bin/mke2fs -q -F -t ext4 -b 4096 -N 8192 -m 0 -L "$vault_label" \
            -E "root_owner=$signer_id:$signer_id,lazy_itable_init=0,nodiscard" \
            "/dev/$disk" "$((kibibytes < 1048576 ? kibibytes : 1048576))k" >/dev/null </dev/null
}

# e2fsck replays the file system's journal after a power cut. A status below 4 means that all is in order now.
mount_vault() {
    notice="$(describe "$disk") is a vault stick, but is damaged or locked. Keep it, and restore a backup to a new one."
    /usr/bin/e2fsck -p "/dev/$disk" >/dev/null 2>&1
    [ $? -lt 4 ] && is_plugged "$disk" "$serial" &&
        mount -t ext4 -o "$inert,noatime,data=journal,errors=remount-ro" "/dev/$disk" /vault &&
        keep_if_inert /vault
}
