# The screen and the keyboard.

fonts="32 28 24 20 16"

# The fonts are too large for the console to keep bright colours too, so the plain ones are made bright.
# No key sends a signal, which could cut short a look at the disks.
reset_screen() {
    stty sane iutf8 -ixon intr undef susp undef quit undef
    printf '\033c\033%%G\033]P1ff5555\033]P3ffff55\033]P7dddddd'
}

title() { printf '\033[2J\033[H%s\n\n' "$1"; }
say() { printf '%s\n\n' "$*" | fold -s -w 78; }

# Sets `answer`. What was typed before the question does not count.
ask() {
    while read -r -s -n 1 -t 0.2 answer; do :; done
    printf '%s ' "$1"
    read -r answer || answer=
}

# Takes the largest font that leaves room for a review's lines and a QR code.
fit_font() {
    local font
    for font in $fonts; do
        setfont "/usr/share/fonts/$font"
        set -- $(stty size)
        [ "$1" -ge 32 ] && [ "$2" -ge 100 ] && break
    done
}

choose_font() {
    title "The text size"
    ask "Type one of $fonts, then Enter:"
    case $answer in [0-9][0-9]) [ -f "/usr/share/fonts/$answer" ] && setfont "/usr/share/fonts/$answer" ;; esac
}

# Every layout gives UTF-8, so a password is the same bytes whichever keys it was typed with.
choose_keyboard() {
    local layout light
    while :; do
        title "Which keyboard does this machine have?"
        cut -d ' ' -f 2- /usr/share/keyboards/list | awk '{ printf "%4d  %-24s%s", NR, $0, NR % 2 ? "" : "\n" }'
        echo
        ask "Type a number, then Enter [1]:"
        layout=$(awk -v chosen="${answer:-1}" 'NR == chosen { print $1 }' /usr/share/keyboards/list)
        [ -n "$layout" ] && loadkeys --quiet --unicode "/usr/share/keyboards/$layout" || continue
        # These layouts keep Caps Lock in a modifier of their own, which its light must follow.
        for light in /sys/class/leds/*::capslock/trigger; do [ -e "$light" ] && echo kbd-ctrlllock >"$light"; done
        echo
        say "A password is typed unseen, so try some letters and signs here. Do not type the password itself."
        ask "Try the keys, then Enter:"
        ask "Did they come out right? [Y/n]"
        case $answer in [nN]*) ;; *) return ;; esac
    done
}
