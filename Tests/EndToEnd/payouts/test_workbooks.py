"""Payout files that are workbooks."""

import datetime
import io
import zipfile

import pytest

from harness import BOB, CAROL
from harness.payments import number, pay_arguments
from harness.workbooks import ods, open_xlsx, saved, xlsx

HEADER = ["to", "amount", "token"]


def arguments(watcher, content, *more):
    return pay_arguments(watcher.file("book", content), "--dry-run", *more)


def amounts(watcher, content, *more):
    requests = watcher.json(*arguments(watcher, content, *more))["requests"]
    return [number(request, "value") for request in requests]


def archive(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("content.xml", content)
    return file.getvalue()


@pytest.mark.parametrize("save", [xlsx, ods])
def test_numbers_and_long_text_are_exact_and_a_rounded_number_is_refused(watcher, save):
    rows = [["December"], [], HEADER, [BOB, 1.125, "ETH"], [CAROL, 1e-07, "ETH"]]
    exact = [*rows, [BOB, "1.123456789012345678", "ETH"]]
    assert amounts(watcher, save(exact)) == [1125 * 10**15, 10**11, 1123456789012345678]
    rounded = save([*rows, [BOB, 1.123456789012345678, "ETH"]])
    message = watcher.fails(2, "bad-amount", *arguments(watcher, rounded))
    assert "line 6: the spreadsheet has rounded" in message


def test_cells_that_are_not_what_they_show_are_all_refused(watcher):
    values = [50, datetime.date(2026, 5, 1), "=1+1", 1, 2, 3, 0.5]
    book = open_xlsx([HEADER, *([BOB, value, "ETH"] for value in values)])
    sheet = book.active
    sheet["B2"].number_format = '"$"#,##0.00'
    sheet.row_dimensions[5].hidden = True
    sheet.merge_cells("C6:C7")
    sheet["B8"].number_format = "0%"
    message = watcher.fails(2, "bad-amount", *arguments(watcher, saved(book), "--token", "ETH"))
    causes = dict(line.split(": ", 1) for line in message.splitlines()[1:])
    expected = {2: '"$"', 3: "2026-05-01", 4: "formula", 5: "hidden", 7: "merged", 8: "percentage"}
    assert list(causes) == [f"line {line}" for line in expected]
    assert all(words in causes[f"line {line}"] for line, words in expected.items())


def test_one_of_several_sheets_must_be_chosen(watcher):
    book = open_xlsx([HEADER, [BOB, 1, "ETH"]])
    book.create_sheet("Empty")
    july = book.create_sheet("July")
    for row in [HEADER, [BOB, 2, "ETH"]]:
        july.append(row)
    assert '"Sheet", "July"' in watcher.fails(2, "ambiguous", *arguments(watcher, saved(book)))
    assert amounts(watcher, saved(book), "--sheet", "july") == [2 * 10**18]
    watcher.fails(2, "not-found", *arguments(watcher, saved(book), "--sheet", "August"))


def test_a_small_file_cannot_ask_for_much(watcher):
    cell = '<table-cell number-columns-repeated="{}"><p>x</p></table-cell>'
    row = '<table><table-row number-rows-repeated="{}">{}</table-row></table>'
    for content in [
        row.format(4_000_000_000, cell.format(1)),
        row.format(1, cell.format(4_000_000_000)),
        "<a>" * 100,
        "<a><!--" + " " * 2**20 + "-->" + ("<!--" + " " * 2**16 + "-->") * 2**11 + "</a>",
    ]:
        watcher.fails(2, "limit", *arguments(watcher, archive(content)))
    entity = '<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>'
    assert "damaged" in watcher.fails(2, "malformed", *arguments(watcher, archive(entity)))
    assert "cut short" in watcher.fails(2, "malformed", *arguments(watcher, xlsx([HEADER])[:-40]))
