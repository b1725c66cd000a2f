"""The check in `make lint` that imports follow Package.swift."""

import pytest

from lint_imports import undeclared_imports


def problems(folder, source):
    (folder / "Top.swift").write_text(source)
    targets = [
        {"name": "Top", "path": ".", "sources": ["Top.swift"], "target_dependencies": ["Middle"]},
        {"name": "Middle", "path": ".", "sources": [], "target_dependencies": ["Base"]},
        {"name": "Base", "path": ".", "sources": []},
    ]
    return list(undeclared_imports(targets, folder))


def test_dependencies_and_the_systems_modules_pass(tmp_path):
    source = "import Glibc\nimport Middle\n// Do not import Base.\n"
    assert problems(tmp_path, source) == []


@pytest.mark.parametrize(
    "line",
    ["import Base", "@testable import Base", "package import Base", "import struct Base.Thing"],
)
def test_any_other_module_of_ours_is_named(tmp_path, line):
    assert problems(tmp_path, line) == ["Top.swift: Package.swift does not give Base to Top"]
