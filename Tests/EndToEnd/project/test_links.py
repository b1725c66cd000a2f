"""Each relative link of the README, docs/ and formats/ leads to a file, and to a heading in it."""

import re

from harness import REPOSITORY

PAGES = [
    REPOSITORY / "README.md",
    *REPOSITORY.glob("docs/**/*.md"),
    *REPOSITORY.glob("formats/*.md"),
]
FENCED = re.compile(r"^ *```.*?^ *```$", re.DOTALL | re.MULTILINE)


def prose(page):
    return FENCED.sub("", page.read_text())


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link, with the file that it leads to and its anchor."""
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        yield link, (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        link
        for link, target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


def test_every_link_resolves():
    broken = [
        f"{page.relative_to(REPOSITORY)}: {link}" for page in PAGES for link in broken_links(page)
    ]
    assert not broken, "\n".join(broken)


def test_the_readme_lists_every_page_of_the_manual():
    listed = {target for _, target, _ in links(REPOSITORY / "README.md")}
    assert set(REPOSITORY.glob("docs/**/*.md")) - listed == set()


def test_a_missing_file_or_heading_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "## A Safe's `card`\n\n```sh\n# comment\n```\n\n"
        "[a](#a-safes-card) [b](page.md#comment) [c](gone.md) [d](https://example.org/#e)\n"
    )
    assert broken_links(page) == ["page.md#comment", "gone.md"]
