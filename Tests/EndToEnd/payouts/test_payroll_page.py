"""Two months of a payroll on the page, from a key and from a Safe."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from devnet import ETHER
from harness import ALICE
from harness.browser import download, press, visit
from harness.payouts import A, B, C, D
from harness.workbooks import ods, xlsx

HEADER = ["Employee", "Wallet address", "Amount", "Salary currency", "Token"]
MAX = "<img src=x> Max"
JUNE = [
    ["Kim", A, 4200.5, "USD", "ETH"],
    ["Lee", B, 3900, "EUR", "USDX"],
    [MAX, C, 900, "USD", "ETH"],
]
JULY = [["Kim", A, 4500, "USD", "ETH"], ["Lee", D, 3900, "EUR", "USDX"]]


def check(page, book, batch, rate, wallet="cold"):
    file = {"name": "payroll", "mimeType": "application/octet-stream", "buffer": book}
    page.get_by_label("CSV or workbook").set_input_files(file)
    page.get_by_label("Batch name").fill(batch)
    page.get_by_label("Paid by").select_option(wallet)
    page.get_by_label("Rates").fill(f"ETH={rate}USD\nUSDX=0.92EUR")
    press(page, "Check the file")
    return page.locator("#payroll-preview")


def carry(page, signer):
    """It returns the signer's review."""
    request = download(page, "Save as file", signer)
    review = signer.ok("review", request).text
    page.locator("#file").set_input_files(signer.sign(request))
    return review


def pay(page, signer, wallet, batch):
    press(page, "Draft payroll")
    review = carry(page, signer)
    if wallet == "treasury":
        press(page, "Draft execution")
        expect(page.locator("#safes")).to_contain_text("Its execution waits for the signer.")
        carry(page, signer)
    row = page.locator(".batch", has_text=f"Batch {batch}")
    expect(row.locator("summary .state")).to_have_text("paid")
    return row, review


def coins(price, rate):
    return int(Fraction(price) / Fraction(rate) * ETHER)


@pytest.fixture
def token(net, treasury):
    address = treasury.add_token(symbol="USDX")
    net.token_transfer(address, ALICE, 10**11)
    return address


@pytest.mark.parametrize("wallet", ["cold", "treasury"])
def test_two_months(net, signer, token, bridge, browser, wallet):
    page = visit(browser, bridge.url)
    preview = check(page, xlsx([HEADER, *JUNE]), "june", "3120.55", wallet)
    expect(preview).to_contain_text("4239.130434 USDX, with prices of 5100.50 USD and 3900 EUR")
    expect(preview).to_contain_text(MAX)
    june, _ = pay(page, signer, wallet, "june")
    june.locator("summary").press("Enter")
    expect(june.get_by_role("listitem")).to_contain_text(["Kim", "3900 EUR at 0.92", MAX])
    assert page.locator("main li img").count() == 0

    check(page, xlsx([HEADER, *JUNE]), "june", "2000", wallet)
    press(page, "Draft payroll")
    expect(page.locator("#payroll-status")).to_contain_text("Nothing new was drafted")
    expect(preview).to_have_text(
        "WarningThis batch was run before, and 3 rows are paid. No row is drafted anew."
    )

    check(page, ods([HEADER, *JULY]), "july", "2990", wallet)
    _, review = pay(page, signer, wallet, "july")
    for words in [f'#2: "Lee" had {B}', "Another amount #1 up 11.8%", f"No longer there {C}"]:
        assert words in review
    assert net.balance(A) == coins("4200.5", "3120.55") + coins(4500, "2990")
    assert net.balance(C) == coins(900, "3120.55")
    assert [net.token_balance(token, who) for who in (B, D)] == [4239_130434] * 2

    page.set_viewport_size({"width": 360, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_label("Search the payments").fill("lee")
    found = page.locator("#found").get_by_role("listitem")
    expect(found).to_contain_text(["Batch july", "Batch june"])
    receipt = download(page, "Receipt", signer, within=found.first).read_text()
    assert D in receipt and "Kim" not in receipt
    assert bridge.page("search", {"text": "%' OR 1 --"})["rows"] == []
    assert len(bridge.page("search", {"text": C.lower()})["rows"]) == 1


def test_all_bad_rows_show_and_nothing_is_drafted(token, bridge, browser):
    rows = [["Kim", A[:-1], 1, "USD", "ETH"], JUNE[1], ["Max", C, 5, "GBP", "ETH"]]
    page = visit(browser, bridge.url)
    preview = check(page, xlsx([HEADER, *rows]), "june", "3000")
    expect(preview).to_contain_text("Line 2")
    expect(preview).to_contain_text("Add the rate ETH=PRICEGBP")
    expect(page.get_by_role("button", name="Draft payroll")).to_have_count(0)
    expect(check(page, xlsx([HEADER, *JUNE]), "june", "3000")).to_contain_text("3 rows")
    page.get_by_label("Batch name").fill("july")
    expect(preview).to_be_empty()
    assert bridge.page("state")["batches"] == []


def test_a_hash_links_to_its_chains_explorer(bridge, browser):
    link = "async (chain) => (await import('/explorer.js')).transactionLink(chain, '0x12').href"
    page = visit(browser, bridge.url)
    assert [page.evaluate(link, chain) for chain in (1, 1337)] == [
        "https://etherscan.io/tx/0x12",
        None,
    ]
