"""The two ways in which the check ends early."""


class BadInput(Exception):
    """The URL, the key or the node is not one that the check may use. Nothing has been sent."""


class CheckFailed(Exception):
    """The node or a program did not do what the scenario expects."""


def expect(subject: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise CheckFailed(f"{subject} is {found!r}, and should be {wanted!r}")
