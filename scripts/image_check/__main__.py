"""Plays a signer's first two days on the image: `python -m image_check FOLDER`.

FOLDER is where `make image` wrote. The screenshots go to its `screens`.
"""

import sys
import tempfile
from pathlib import Path

from devnet import Devnet
from image_check import first_day, second_day
from image_check.trial import Trial


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Devnet() as net:
        trial = Trial(Path(sys.argv[1]).resolve(), Path(folder), net)
        trial.check_contents()
        first_day.play(trial)
        second_day.play(trial)
    print(f"The image works. Its screens are in {trial.album}.")


main()
