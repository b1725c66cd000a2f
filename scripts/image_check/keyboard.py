"""The keys for each character. QEMU names a key by its place on a US keyboard."""

from string import ascii_lowercase, digits

Layout = dict[str, str]

_COMMON: Layout = {
    **{c: c for c in ascii_lowercase + digits},
    **{c.upper(): f"shift+{c}" for c in ascii_lowercase},
    " ": "spc",
    "\n": "ret",
    ".": "dot",
}
US: Layout = {**_COMMON, "-": "minus"}
GERMAN: Layout = {**_COMMON, "-": "slash", "y": "z", "z": "y", "ü": "bracket_left", "@": "alt_r+q"}
# Here ü is a dead key and a letter.
SPANISH: Layout = {**_COMMON, "-": "slash", "ü": "shift+apostrophe u", "@": "alt_r+2"}
