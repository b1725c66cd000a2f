"""A strict review stops what cannot be read, and the person can teach the signer to read it."""

import json

from devnet import calldata
from harness import ALICE, BOB, CAROL
from harness.signing import consent, edit, manifest, manifest_path, payment, request

WATER = payment(0, 0, CAROL, data="0x" + calldata("water(uint256)", 40).hex())


def garden(intent, address=CAROL):
    fields = [{"path": "litres", "label": "Litres", "format": "raw"}]
    return {
        "context": {"contract": {"deployments": [{"chainId": 1, "address": address}]}},
        "display": {"formats": {"water(uint256 litres)": {"intent": intent, "fields": fields}}},
    }


def registry(signer, files):
    for name, content in files.items():
        (signer.folder / "registry" / name).parent.mkdir(parents=True, exist_ok=True)
        signer.file(f"registry/{name}", content)
    return signer.ok("descriptor", "add", "registry/", *consent(signer))


def test_strict_makes_a_warning_need_its_code(signer):
    unknown = request(signer, WATER)
    assert "Warning: unknown-call" in signer.ok("review", unknown).text
    assert "DANGER: unknown-call" in signer.ok("review", unknown, "--strict").text
    [finding] = signer.json("review", unknown, "--strict")["requests"][0]["findings"]
    assert (finding["severity"], finding["strict"]) == ("warning", True)

    refusal = signer.fails(3, "danger", "sign", unknown, "--strict", *consent(signer))
    assert "--allow unknown-call" in refusal
    assert signer.json("log")["entries"] == []
    signer.sign(unknown, "--strict", "--allow", "unknown-call")
    signer.sign(unknown)


def test_a_person_at_a_terminal_is_always_strict(signer):
    arguments = ["sign", request(signer, WATER), "-o", "r.json", *signer.unlock]
    with signer.at_terminal(*arguments) as terminal:
        terminal.answer("type unknown-call: ", "y")
        assert terminal.finish() == 3
    with signer.at_terminal(*arguments) as terminal:
        terminal.answer("type unknown-call: ", "unknown-call")
        terminal.answer("Sign this? [y/N] ", "y")
        assert terminal.finish() == 0


def test_the_policy_makes_scripts_strict_unless_a_wallet_says_otherwise(signer):
    def set_policy(rules):
        policy = {"strict": True, "wallets": {"cold": rules}}
        signer.ok("policy", "set", signer.file("policy.json", policy), *consent(signer))

    unknown = request(signer, WATER)
    set_policy({"chains": [1]})
    signer.fails(3, "danger", "sign", unknown, *consent(signer))
    signer.sign(unknown, "--allow", "unknown-call")
    set_policy({"strict": False})
    signer.sign(unknown)


def test_many_small_fees_add_up(signer):
    dear = {"gas": 21_000, "maxFeePerGas": 4_000 * 10**9}
    burning = request(signer, *[payment(nonce, 0, ALICE, **dear) for nonce in range(5)])
    refusal = signer.fails(3, "danger", "sign", burning, "--strict", *consent(signer))
    assert "high-total-fee" in refusal and "0.42 ETH" in refusal
    signer.sign(burning)


def test_a_contract_gains_functions_and_is_not_replaced_unasked(signer):
    def adding(name, address, *more):
        return ["contract", "add", name, address, "--chain-id", 1, *more, *consent(signer)]

    signer.ok(*adding("garden", CAROL, "--function", "water(uint256)"))
    signer.ok(*adding("garden", CAROL, "--function", "dig()", "--function", "water(uint litres)"))
    signer.sign(request(signer, WATER), "--strict")
    [listed] = signer.json("contract", "list")["contracts"]
    assert listed["functions"] == ["water(uint litres)", "dig()"]
    assert (listed["name"], listed["chainId"], listed["address"]) == ("garden", 1, CAROL)

    signer.fails(2, "exists", *adding("garden", BOB))
    signer.fails(2, "exists", *adding("yard", CAROL))
    signer.fails(2, "usage", "contract", "add", "yard", BOB, *consent(signer))
    assert signer.run(*adding("yard", BOB, "--function", "water(uint7)")).status == 2
    signer.ok("contract", "add", "garden", BOB, "--chain-id", 10, *consent(signer))
    signer.fails(2, "ambiguous", "contract", "remove", "garden", *consent(signer))
    signer.ok("contract", "remove", "garden", "--chain-id", 10, *consent(signer))
    [moved] = signer.json(*adding("garden", BOB, "--force"))["contracts"]
    assert (moved["address"], moved["functions"]) == (BOB, [])


def test_a_folder_comes_in_as_one_change_and_replaces_its_older_self(signer):
    included = garden("Water the garden")
    files = {
        "a/calldata-garden.json": {"includes": "../common.json", "context": included["context"]},
        "common.json": {
            "display": included["display"],
            "context": {"contract": {"deployments": []}},
        },
        "a/tests/garden.tests.json": {"tests": []},
        "b/calldata-field.json": garden("Water the field", BOB),
        "b/calldata-cut.json": json.dumps(included)[:-9],
    }
    text = registry(signer, files).text
    assert "2 descriptors" in text and text.count("passed over") == 1 and "calldata-cut" in text
    assert [entry["kind"] for entry in signer.json("log", "--all")["entries"]][1:] == ["descriptor"]
    watering = request(signer, WATER)
    assert "Water the garden" in signer.ok("review", watering).text
    assert "nothing was changed" in registry(signer, {}).text

    registry(signer, {"a/calldata-garden.json": garden("Sprinkle")})
    assert "Sprinkle" in signer.ok("review", watering).text
    first, _ = signer.json("descriptor", "list")["descriptors"]
    assert first["folder"] == "registry"
    signer.ok("descriptor", "remove", first["id"], *consent(signer))
    assert "unknown-call" in signer.ok("review", watering).text
    assert signer.json("descriptor", "remove", "registry", *consent(signer)) == {"descriptors": []}


def test_a_folder_with_no_descriptor_is_refused(signer):
    (signer.folder / "empty").mkdir()
    (signer.folder / "empty" / "loop").symlink_to(".")
    signer.fails(2, "not-found", "descriptor", "add", "empty", *consent(signer))


def test_a_damaged_descriptor_stops_the_review_that_needs_it_and_a_repair_drops_it(signer):
    registry(signer, {"calldata-garden.json": garden("Water the garden")})
    [packed] = manifest(signer)["descriptorFolders"][0]["descriptors"]
    edit(manifest_path(signer), packed["zlib"], packed["zlib"][:-8])
    signer.fails(3, "vault-damaged", "review", request(signer, WATER))
    assert "Add it again" in signer.ok("repair", *consent(signer)).text
    assert "unknown-call" in signer.ok("review", request(signer, WATER)).text
