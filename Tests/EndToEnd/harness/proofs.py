"""What the tests of proofs of control share."""

import json
import re
import subprocess
import sys

import jsonschema

from harness import REPOSITORY
from harness.payments import requests_in

TEXT = "Audit 2026, challenge 81f3c2"
FORMATS = REPOSITORY / "formats"
EXAMPLE = FORMATS / "proof.example.json"
SCHEMA = jsonschema.Draft202012Validator(json.loads((FORMATS / "proof.schema.json").read_text()))


def asking(name, *more, text=TEXT):
    return ["proof", "request", name, "--text", text, *more]


def trip(watcher, signer, name, *more, text=TEXT):
    request = watcher.draft(*asking(name, *more, text=text))
    watcher.ok("broadcast", signer.sign(request))
    return [item["from"] for item in requests_in(request)]


def exported(watcher, *more):
    path = watcher.draft("proof", "export", *more)
    SCHEMA.validate(json.loads(path.read_text()))
    return path


def totals(report):
    return {row["symbol"]: (int(row["signed"]), int(row["unsigned"])) for row in report["totals"]}


def run_script(path):
    """The script on the format's page, which knows nothing of coldpair."""
    script = re.search("```python\n(.*?)```", (FORMATS / "proof.md").read_text(), re.DOTALL)[1]
    return subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
