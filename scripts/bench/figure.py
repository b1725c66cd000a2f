"""A measured number, and the bound that it must keep."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def holds(self) -> bool:
        is_too_low = self.at_least is not None and self.value < self.at_least
        is_too_high = self.at_most is not None and self.value > self.at_most
        return not is_too_low and not is_too_high

    def __str__(self) -> str:
        number = f"{self.value:,.0f}" if self.value >= 100 else f"{self.value:.2f}"
        line = f"{self.name:<58}{number:>9} {self.unit:<4}"
        for word, bound in (("least", self.at_least), ("most", self.at_most)):
            if bound is not None:
                line += f" at {word} {bound:g}: {'holds' if self.holds else 'MISSED'}"
        return line.rstrip()
