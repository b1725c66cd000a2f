"""The seeds of `make fuzz` are made from the project's examples, and must keep up with them."""

import pytest

from fuzz.seeds import TARGETS, dictionary, seeds


@pytest.mark.parametrize("target", TARGETS)
def test_each_target_has_seeds_and_a_dictionary(target):
    assert seeds(target) and dictionary(target)
