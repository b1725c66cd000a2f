"""Boots the signer's image in QEMU, and uses it as a person would."""
