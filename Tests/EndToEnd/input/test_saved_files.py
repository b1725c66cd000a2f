"""Files that people save read the same after an editor has had them, or the cause is named."""

import json
import unicodedata

import pytest

from harness import ALICE, BOB, MNEMONIC, PASSWORD, REPOSITORY
from harness.signing import KEY, KEY_ADDRESS, consent, importing


def as_saved(text):
    windows = text.replace("\n", "\r\n")
    return [
        windows.encode("utf-8-sig"),
        windows.encode("utf-16"),
        text.rstrip().encode("utf-16-be"),
    ]


def example(name):
    return (REPOSITORY / "formats" / name).read_text()


@pytest.mark.parametrize("name", ["request.example.json", "request.example.ur"])
def test_a_request_gives_the_same_review(blank_signer, name):
    expected = blank_signer.json("review", REPOSITORY / "formats" / name)
    for content in as_saved(example(name)):
        assert blank_signer.json("review", blank_signer.file("saved", content)) == expected
        assert blank_signer.json("review", "-", stdin=content) == expected


def test_text_around_a_request_is_named(blank_signer):
    pasted = blank_signer.file("pasted", f"```json\n{example('request.example.json')}```\n")
    assert "before the JSON" in blank_signer.fails(2, "wrong-kind", "review", pasted)


def test_secrets_give_the_same_wallet(signer):
    signer.ok(*importing(signer, "lone", "key", KEY))
    assert (
        signer.json("addresses", "lone", *signer.unlock)["addresses"][0]["address"] == KEY_ADDRESS
    )
    for name, form, text in [("cold", "mnemonic", MNEMONIC), ("lone", "key", KEY)]:
        for secret, password in zip(as_saved(text + "\n"), as_saved(PASSWORD + "\n"), strict=True):
            files = [
                "--file",
                signer.file("s", secret),
                "--password-file",
                signer.file("p", password),
            ]
            signer.ok("wallet", "check", name, "--format", form, *files)


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (b"open sesame\n\n", "further line break"),
        (b"open sesame\r", "further line break"),
        (b"open sesame \n", "ends with a space"),
        (b"open\xc2\xa0sesame\n", "no-break space"),
    ],
)
def test_what_cannot_be_seen_in_a_passphrase_is_named(signer, content, warning):
    passphrase = ["--passphrase-file", signer.file("passphrase", content)]
    other_words = "zoo " * 11 + "wrong"
    outcome = signer.ok(*importing(signer, "hidden", "mnemonic", other_words), *passphrase)
    assert warning in outcome.text


def test_an_odd_password_file_is_named_and_a_plain_one_is_not(signer):
    for content, warning in [(b"", "is empty"), ("Pä".encode("cp1252"), "not UTF-8")]:
        outcome = signer.run("pair", "cold", "--password-file", signer.file("p", content))
        assert outcome.status == 3 and warning in outcome.text
    assert "as it stands" not in signer.ok("pair", "cold", *signer.unlock).text


def test_a_policy_reads_the_same_or_its_slip_is_named(signer):
    def setting(content):
        return ["policy", "set", signer.file("policy", content), *consent(signer)]

    rules = {"chains": [1], "maxTotalFee": "0.05"}
    for content in as_saved(json.dumps(rules, indent=1)):
        assert signer.json(*setting(content))["policy"] == rules
    assert "a comma follows" in signer.fails(2, "malformed", *setting('{"chains": [1],}'))
    assert "no quotes" in signer.fails(2, "malformed", *setting('{"chains": ["1"]}'))


def test_a_name_is_found_however_its_spaces_and_accents_were_saved(watcher):
    watcher.ok("contact", "import", watcher.file("names", f"name,address\nZoë\u00a0Li,{BOB}\n"))
    rows = watcher.file("rows", unicodedata.normalize("NFD", "to,amount,token\nZoë Li,1,ETH\n"))
    [request] = watcher.json("pay", rows, "--from", "cold", "--batch", "b")["requests"]
    assert request["transaction"]["to"] == BOB


def test_a_url_file_reads_the_same_unless_it_is_empty(blank_watcher, net):
    def adding(content):
        return ["network", "add", "dev", "--force", "--rpc", f"@{blank_watcher.file('u', content)}"]

    for content in as_saved(net.url + " \n\n"):
        assert blank_watcher.json(*adding(content))["chainId"] == 1337
    assert "is empty" in blank_watcher.fails(2, "malformed", *adding("\n"))


def test_a_home_may_be_named_like_a_uri(blank_watcher):
    blank_watcher.ok("--home", "file:home", "wallet", "add", "cold", ALICE)
    assert (blank_watcher.folder / "file:home/watch/watch.sqlite").stat().st_size > 0


@pytest.mark.parametrize(
    ("save", "named"),
    [
        (lambda text: "{\\rtf1\\ansi " + text + "}", "rich text"),
        (lambda text: text.encode("utf-32"), "UTF-32"),
    ],
)
def test_a_form_that_is_not_read_is_named(signer, watcher, save, named):
    assert named in signer.fails(
        2, "malformed", *importing(signer, "w", "mnemonic", save(MNEMONIC))
    )
    assert named in signer.fails(
        2, "malformed", "policy", "set", signer.file("p", save("{}")), *consent(signer)
    )
    sheet = watcher.file("c.csv", save(f"name,address\nbob,{BOB}"))
    assert named in watcher.fails(2, "malformed", "contact", "import", sheet)


def test_an_address_that_became_a_number_is_named(watcher):
    sheet = watcher.file("pay.csv", "to,amount,token\n6.42829E+47,1,ETH\n")
    assert (
        "spreadsheet has turned" in watcher.run("pay", sheet, "--from", "cold", "--batch", "b").text
    )
