"""Workbooks, as openpyxl and odfpy save them."""

import io
from collections.abc import Sequence
from typing import Any

import openpyxl
from odf import opendocument, table, text

Rows = Sequence[Sequence[object]]


def open_xlsx(rows: Rows) -> Any:
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book: Any) -> bytes:
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(rows: Rows) -> bytes:
    return saved(open_xlsx(rows))


def ods(rows: Rows) -> bytes:
    """A number is shown with two decimals, whatever its value."""
    sheet = table.Table(name="Sheet")
    for values in rows:
        row = table.TableRow()
        for value in values:
            if isinstance(value, int | float):
                cell = table.TableCell(valuetype="float", value=repr(value))
                cell.addElement(text.P(text=f"{value:.2f}"))
            else:
                cell = table.TableCell(valuetype="string")
                cell.addElement(text.P(text=value or ""))
            row.addElement(cell)
        sheet.addElement(row)
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet)
    return saved(book)
