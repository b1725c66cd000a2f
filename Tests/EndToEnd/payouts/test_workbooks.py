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


def test_many_names_in_a_long_namespace_are_read(watcher):
    cells = "".join(f"<t:table-cell><t:p>{text}</t:p></t:table-cell>" for text in [BOB, 1, "ETH"])
    table = f"<t:table><t:table-row>{cells}</t:table-row></t:table>"
    names = '<t:b t:c=""/>' * 20_000
    content = f'<t:a xmlns:t="{"u" * 10**6}">{names}{table}</t:a>'
    assert amounts(watcher, archive(content)) == [10**18]


def test_a_heading_far_to_the_right_counts_for_every_row(watcher):
    book = open_xlsx([HEADER, *[[BOB, 1, "ETH"]] * 500])
    book.active["XFD1"] = "far"
    watcher.fails(2, "limit", *arguments(watcher, saved(book)))


def test_an_xlsx_is_read_only_as_it_shows(watcher):
    def book(cell="A1", shown="General"):
        made = open_xlsx([[*HEADER, "invoice", "team"], [BOB, 2, "ETH", 42, "Sales"]])
        made.active[cell].number_format = shown
        made.active.column_dimensions["E"].hidden = True
        return made

    def refusal(code, made):
        return watcher.fails(2, code, *arguments(watcher, saved(made)))

    assert amounts(watcher, saved(book("D2", "00"))) == [2 * 10**18]
    assert "in thousands" in refusal("bad-amount", book("B2", "0.0,"))
    for shown in ["0000", '"INV-"0']:
        assert "reference is the number 42" in refusal("ambiguous", book("D2", shown))
    hidden, narrow, low = book(), book(), book()
    hidden.active.column_dimensions["B"].hidden = True
    narrow.active.column_dimensions["B"].width = 0.1
    low.active.row_dimensions[2].height = 0.5
    for made in [hidden, narrow]:
        assert '"amount" is in a hidden column' in refusal("ambiguous", made)
    assert "it is hidden" in refusal("ambiguous", low)


def test_an_ods_is_read_only_as_it_shows(watcher):
    def book(column="", row="", amount="2.00", reference="42"):
        text = "<table-cell><p>{}</p></table-cell>".format
        figure = '<table-cell value-type="float" value="{}"><p>{}</p></table-cell>'.format
        style = '<style name="low"><table-row-properties row-height="0.01cm"/></style>'
        cells = text(BOB) + figure(2, amount) + text("ETH") + figure(42, reference)
        table = f"<table-column/><table-column {column}/><table-row {row}>{cells}</table-row>"
        return archive(f"<a>{style}<table>{table}</table></a>")

    assert amounts(watcher, book()) == [2 * 10**18]
    for code, words, content in [
        ("ambiguous", "hidden column", book(column='visibility="collapse"')),
        ("ambiguous", "it is hidden", book(row='style-name="low"')),
        ("bad-amount", "in thousands", book(amount="0.002")),
        ("ambiguous", "reference is the number 42", book(reference="0042")),
    ]:
        assert words in watcher.fails(2, code, *arguments(watcher, content))
