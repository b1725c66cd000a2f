"""Fails if a module imports one that Package.swift does not give it.

The compiler accepts such an import whenever the other module happens to have been built first,
and SwiftPM would not recompile the importer when that module changes.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[1]
# Attributes and an access level may come first, and a single declaration may be named.
IMPORT = re.compile(
    r"^\s*(?:@?\w+(?:\(\w+\))? )*import "
    r"(?:(?:struct|class|enum|protocol|typealias|func|let|var) )?(\w+)",
    re.MULTILINE,
)


def undeclared_imports(targets: Sequence[Mapping[str, Any]], root: Path) -> Iterator[str]:
    """`targets` are as `swift package describe` lists them."""
    ours = {target["name"] for target in targets}
    for target in targets:
        forbidden = ours.difference(target.get("target_dependencies", []))
        for source in target["sources"]:
            path = Path(target["path"], source)
            imported = IMPORT.findall((root / path).read_text()) if path.suffix == ".swift" else []
            for module in sorted(forbidden.intersection(imported)):
                yield f"{path}: Package.swift does not give {module} to {target['name']}"


def main() -> None:
    # A folder of its own spares it the wait for a build that runs beside it.
    describe = ["swift", "package", "--scratch-path", ".build/lint", "describe", "--type", "json"]
    package = json.loads(subprocess.check_output(describe, cwd=REPOSITORY))
    if problems := list(undeclared_imports(package["targets"], REPOSITORY)):
        sys.exit("\n".join(problems))


if __name__ == "__main__":
    main()
