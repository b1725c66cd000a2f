"""ERC-4527, with eth-account playing MetaMask to our signer and Keystone to our watcher."""

import json
import uuid

import cbor2
import pytest
import rlp
from cbor2 import CBORTag
from eth_account.messages import encode_defunct, encode_typed_data
from eth_keys.datatypes import Signature
from eth_utils import keccak

from devnet import ETHER, GWEI
from harness import ALICE, BOB, CAROL, MNEMONIC, account, pictures, ur

ID = uuid.UUID("9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d")
FINGERPRINT = 0x16A93ED0
FIRST = [44, True, 60, True, 0, True, 0, False, 0, False]
TO = bytes.fromhex(BOB[2:])
LEGACY, TYPED_DATA, MESSAGE, TYPED_TRANSACTION = 1, 2, 3, 4
MAIL = {
    "types": {
        "EIP712Domain": [{"name": "name", "type": "string"}],
        "Mail": [{"name": "text", "type": "string"}],
    },
    "primaryType": "Mail",
    "domain": {"name": "Post"},
    "message": {"text": "hello"},
}


def legacy(chain_id, nonce=0):
    return rlp.encode([nonce, GWEI, 21000, TO, ETHER, b"", chain_id, 0, 0])


def fee_market(chain_id):
    return b"\x02" + rlp.encode([chain_id, 0, GWEI, GWEI, 21000, TO, ETHER, b"", []])


def request(data_type, sign_data, path=FIRST, more=None):
    """As MetaMask sends a transaction: with no address."""
    return {1: ID, 2: sign_data, 3: data_type, 5: CBORTag(304, {1: path, 2: FINGERPRINT})} | (
        more or {}
    )


def save(program, kind, *items):
    frames = [frame for item in items for frame in ur.encode(kind, item)]
    return program.file(f"{kind}.ur", "\n".join(frames))


def answer(signer, item, kind="eth-sign-request"):
    return ur.decode(signer.sign(save(signer, kind, item), form="ur").read_text().split())


def signature(digest, first_v, key=None):
    signed = (key or account()).unsafe_sign_hash(digest)
    v = first_v + signed.v - 27
    return signed.signature[:64] + v.to_bytes(max(1, (v.bit_length() + 7) // 8))


def digest_of(message):
    return keccak(b"\x19" + message.version + message.header + message.body)


def keystone(item, key=None):
    first_v = {LEGACY: 35 + 2 * item.get(4, 0), TYPED_TRANSACTION: 0}[item[3]]
    return {1: item[1], 2: signature(keccak(item[2]), first_v, key), 3: "keystone"}


@pytest.mark.parametrize(
    ("data_type", "sign_data", "digest", "first_v"),
    [
        (TYPED_TRANSACTION, fee_market(137), keccak(fee_market(137)), 0),
        (LEGACY, legacy(1), keccak(legacy(1)), 37),
        (LEGACY, legacy(11155111), keccak(legacy(11155111)), 22310257),
        (MESSAGE, b"hello", digest_of(encode_defunct(b"hello")), 27),
        (
            TYPED_DATA,
            json.dumps(MAIL).encode(),
            digest_of(encode_typed_data(full_message=MAIL)),
            27,
        ),
    ],
    ids=["eip-1559", "legacy", "four-byte-v", "message", "typed-data"],
)
def test_the_signer_answers_each_data_type(signer, data_type, sign_data, digest, first_v):
    expected = {1: ID, 2: signature(digest, first_v)}
    assert answer(signer, request(data_type, sign_data)) == ("eth-signature", expected)


@pytest.mark.parametrize(
    ("scheme", "kind", "path"),
    [
        ("ledger-live", "crypto-account", [44, True, 60, True, 1, True, 0, False, 0, False]),
        ("ledger-legacy", "crypto-hdkey", [44, True, 60, True, 0, True, 1, False]),
    ],
)
def test_the_signer_pairs_and_signs_in_ledgers_schemes(blank_signer, scheme, kind, path):
    words = ["--format", "mnemonic", "--file", blank_signer.file("words.txt", MNEMONIC)]
    options = ["--scheme", scheme, "--light-kdf", "--yes", *blank_signer.unlock]
    blank_signer.ok("wallet", "import", "cold", *words, *options)
    paired_as, pairing = ur.decode(blank_signer.pair(form="ur").read_text().split())
    assert paired_as == kind
    if kind == "crypto-account":
        assert len(pairing[2]) % 5 == 0, "MetaMask and Rabby list accounts five at a time"

    _, answered = answer(blank_signer, request(TYPED_TRANSACTION, fee_market(1), path))
    signed_by = (
        Signature(answered[2]).recover_public_key_from_msg(fee_market(1)).to_checksum_address()
    )
    assert signed_by.startswith(
        {"ledger-live": "0x8C8d3542", "ledger-legacy": "0xc89D4218"}[scheme]
    )


def test_keystones_batch_gets_keystones_answer(signer):
    items = [
        request(LEGACY, legacy(1, nonce), more={1: uuid.UUID(int=nonce), 4: 1}) for nonce in (0, 1)
    ]
    batch = {1: [CBORTag(401, item) for item in items]}
    kind, answered = answer(signer, batch, "eth-batch-sign-request")
    assert kind == "eth-batch-signature"
    assert [(item.tag, item.value[2]) for item in answered[1]] == [
        (402, keystone(item)[2]) for item in items
    ]


def test_fields_that_contradict_the_bytes_or_the_key_are_refused(signer):
    def refused(status, code, item):
        return signer.fails(
            status, code, "sign", save(signer, "eth-sign-request", item), "--yes", *signer.unlock
        )

    assert "chain 5" in refused(2, "malformed", request(LEGACY, legacy(1), more={4: 5}))
    assert "data type" in refused(2, "malformed", request(LEGACY, fee_market(1)))
    refused(
        3, "not-ours", request(LEGACY, legacy(1), more={6: bytes.fromhex(account(1).address[2:])})
    )


def test_findings_and_the_journal_apply(signer):
    answer(signer, request(LEGACY, legacy(1)))
    other = rlp.encode([0, GWEI, 21000, bytes.fromhex(CAROL[2:]), ETHER, b"", 1, 0, 0])
    again = save(signer, "eth-sign-request", request(LEGACY, other))
    assert "nonce-reuse" in signer.fails(3, "danger", "sign", again, "--yes", *signer.unlock)


@pytest.fixture
def keystone_watcher(net, blank_watcher, original_signer):
    """Paired by `crypto-multi-accounts`, beside a key of another coin."""
    _, key = ur.decode(original_signer.pair(form="ur").read_text().split())
    solana = {3: bytes(32), 6: CBORTag(304, {1: [44, True, 501, True, 0, True]})}
    keys = [CBORTag(303, solana), CBORTag(303, {k: key[k] for k in (3, 4, 6)})]
    pairing = save(
        blank_watcher, "crypto-multi-accounts", {1: FINGERPRINT, 2: keys, 3: "Keystone 3 Pro"}
    )
    net.fund(ALICE, 10 * ETHER)
    blank_watcher.ok("network", "add", "dev", "--rpc", net.url)
    blank_watcher.ok("wallet", "add", "cold", pairing)
    return blank_watcher


@pytest.mark.parametrize(
    ("options", "data_type"), [([], TYPED_TRANSACTION), (["--legacy"], LEGACY)]
)
def test_the_watcher_drives_a_keystone(net, keystone_watcher, options, data_type):
    watcher = keystone_watcher
    kind, item = ur.decode(pictures.scan_file(watcher.send(BOB, "1", *options, form="png")))
    assert (kind, item[3], item[4]) == ("eth-sign-request", data_type, net.chain_id)
    assert (item[5], item[6].hex()) == (CBORTag(304, {1: FIRST, 2: FINGERPRINT}), ALICE[2:].lower())

    watcher.fails(
        3,
        "wrong-signature",
        "broadcast",
        save(watcher, "eth-signature", keystone(item, account(1))),
    )
    watcher.ok("broadcast", save(watcher, "eth-signature", keystone(item)), "--wait")
    assert net.balance(BOB) == ETHER


def test_a_batch_goes_one_code_after_another(net, keystone_watcher):
    watcher = keystone_watcher
    watcher.send(BOB, "1")
    watcher.send(CAROL, "2")
    codes = ur.messages(watcher.draft("show", "--unsigned", form="ur").read_text().split())
    answers = [ur.encode("eth-signature", keystone(cbor2.loads(code)))[0] for _, code in codes]
    watcher.file("answers.y4m", pictures.film(answers))

    with watcher.at_terminal("show", "--unsigned", "--camera", "./answers.y4m") as terminal:
        for number, code in enumerate(codes, 1):
            terminal.expect(f"Code {number} of 2")
            assert pictures.watch(terminal) == code
            terminal.press("\r")
        terminal.answer("[y/N]", "y")
        assert terminal.finish() == 0
    assert (net.balance(BOB), net.balance(CAROL)) == (ETHER, 2 * ETHER)


def test_our_own_halves_can_speak_it_too(net, watcher, signer):
    request = watcher.send(BOB, "1", "--erc4527", form="ur")
    response = signer.sign(request, form="ur")
    assert request.read_text().startswith("UR:ETH-SIGN-REQUEST/")
    assert response.read_text().startswith("UR:ETH-SIGNATURE/")
    watcher.ok("broadcast", response, "--wait")
    assert net.balance(BOB) == ETHER


def test_a_bare_address_has_no_path_and_reserves_no_nonce(watcher):
    watcher.ok("wallet", "remove", "cold", "--yes")
    watcher.ok("wallet", "add", "bare", ALICE)
    payment = ["--from", "bare", "--to", BOB, "--amount", "1", "--erc4527"]
    assert "path" in watcher.fails(2, "usage", "send", *payment)
    assert watcher.json("status")["transactions"] == []


UNFLAGGED_KEY = {3: b"\0" + account().key, 4: bytes(32), 6: CBORTag(304, {1: FIRST[:6]})}
PRIVATE_KEY = {2: True} | UNFLAGGED_KEY


@pytest.mark.parametrize(
    ("kind", "item"),
    [
        ("crypto-hdkey", PRIVATE_KEY),
        ("crypto-hdkey", UNFLAGGED_KEY),
        ("crypto-account", {1: FINGERPRINT, 2: [CBORTag(404, CBORTag(303, PRIVATE_KEY))]}),
    ],
)
def test_a_private_key_in_a_pairing_is_refused(blank_watcher, kind, item):
    path = save(blank_watcher, kind, item)
    message = blank_watcher.fails(2, "bad-key", "wallet", "add", "hot", path)
    assert "private" in message
    assert account().key.hex() not in message
    assert blank_watcher.json("wallet", "list")["wallets"] == []


def test_a_request_for_another_signer_names_the_wallet_that_it_wants(signer):
    hint = CBORTag(304, {1: FIRST, 2: 0x01020304})
    item = request(TYPED_TRANSACTION, fee_market(1), more={5: hint})
    path = save(signer, "eth-sign-request", item)
    assert "01020304" in signer.fails(2, "usage", "sign", path, "--yes", *signer.unlock)
