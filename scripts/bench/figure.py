"""A measured number and the bound that it must keep, as a row of a Markdown table."""

from dataclasses import dataclass


def _row(name: str, result: str, floor: str, aim: str) -> str:
    return f"| {name:<66} | {result:>12} | {floor:<14} | {aim:<4} |"


HEADING = "\n".join(
    [_row("Measure", "Result", "Floor", "Aim"), _row("-" * 66, "-" * 11 + ":", "-" * 14, "-" * 4)]
)


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    aim: float | None = None

    @property
    def holds(self) -> bool:
        is_too_low = self.at_least is not None and self.value < self.at_least
        is_too_high = self.at_most is not None and self.value > self.at_most
        return not is_too_low and not is_too_high

    def __str__(self) -> str:
        is_whole = isinstance(self.value, int) or self.value >= 200
        decimals = 0 if is_whole else 1 if self.value >= 10 else 2
        result = f"{self.value:,.{decimals}f} {self.unit}".strip()
        bounds = (("at least", self.at_least), ("at most", self.at_most))
        floor = ", ".join(f"{words} {bound:,g}" for words, bound in bounds if bound is not None)
        aim = "" if self.aim is None else f"{self.aim:g}"
        return _row(self.name, result, floor if self.holds else f"{floor}: MISSED", aim)
