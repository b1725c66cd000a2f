// Each Safe's queue, and the requests that its owners are to sign.

import { act, changes, fetchFile } from "./bridge.js";
import { draft } from "./consent.js";
import { box, button, element, part, save, say, showEach, span, statusLine, withHex } from "./dom.js";
import { byline } from "./rows.js";

/** @type {Map<string, string>} For a safeTxHash, the owner whose request the person has asked to see. */
const chosenOwners = new Map();
/** @type {string | undefined} The safeTxHash whose card is to be opened, once it is drawn. */
let justChosen;

/**
 * The cards for the signer: for the owner who was chosen, or else for the next who is watched here.
 * @param {Safe[]} safes @returns {WaitingDraft[]}
 */
export const ownersRequests = (safes) =>
    safes.flatMap(({ name, queue }) =>
        queue.flatMap(({ safeTxHash: id, nonce, waitingFor, nextOwner }) => {
            const chosen = waitingFor.find(({ address }) => address === chosenOwners.get(id));
            const owner = chosen ?? nextOwner;
            if (!owner) return [];
            const safe = `Safe ${name}, nonce ${nonce} · for ${owner.name}`;
            return [{ id, version: owner.address, owner: chosen?.address, safe }];
        }),
    );

/** Brings the card that the person has just asked for into view. */
export function revealChosenRequest() {
    const card = justChosen && part("drafts").querySelector(`[data-id="${justChosen}"]`);
    justChosen = undefined;
    if (!card) return;
    card.setAttribute("open", "");
    card.scrollIntoView();
}

/** @param {string} label @param {Owner[]} choices */
const chooser = (label, choices) =>
    element("select", { ariaLabel: label }, ...choices.map(({ name, address }) => new Option(name, address)));

/** @param {SafeTransaction} entry @param {HTMLElement} status */
function signingStep({ safeTxHash, waitingFor }, status) {
    const owner = chooser("Owner who signs", waitingFor);
    const show = async () => {
        chosenOwners.set(safeTxHash, owner.value);
        justChosen = safeTxHash;
        changes.dispatchEvent(new Event("change"));
    };
    return box("step", button("Show request", status, show), span("quiet", "for"), owner);
}

/** @param {SafeTransaction} entry @param {Owner[]} senders @param {HTMLElement} status */
function executionStep({ safeTxHash: id }, senders, status) {
    const sender = chooser("Wallet that executes", senders);
    const execute = () => draft("safe-execute", { id, from: sender.value });
    return box("step", button("Draft execution", status, execute, "primary"), span("quiet", "from"), sender);
}

/** @param {SafeTransaction} entry @param {boolean} isOpen */
async function discard({ safeTxHash: id, shortId, nonce }, isOpen) {
    await act("discard", { id });
    const risk =
        `Any signature of it stays valid until the Safe has used nonce ${nonce}. ` +
        `To draft a rejection, run: coldpair-watch cancel ${shortId}`;
    say(part("safes-status"), isOpen ? `Discarded. ${risk}` : "Discarded.");
}

/** @param {SafeTransaction} entry @param {HTMLElement} status */
function otherActions(entry, status) {
    const { safeTxHash: id, shortId, state, isRejection } = entry;
    const isOpen = ["collecting", "ready"].includes(state);
    const share = async () => save(await fetchFile("safe-share", { id }), `${shortId}.safe.json`);
    const mayDiscard = isOpen || ["failed", "replaced"].includes(state);
    return box(
        "actions",
        isOpen && button("Save for a co-owner", status, share, "small"),
        isOpen && !isRejection && button("Draft rejection", status, () => draft("safe-reject", { id }), "small"),
        mayDiscard && button("Discard", status, () => discard(entry, isOpen), "small"),
    );
}

/** @param {SafeTransaction & {senders: Owner[]}} entry */
function transactionRow(entry) {
    const { safeTxHash, nonce, purpose, state, progress, signedBy, batch, memo, advice, approvers, senders } = entry;
    const status = statusLine();
    return element(
        "li",
        {},
        box("spread", span("", `Nonce ${nonce}: `, ...withHex(purpose)), span(`state ${state}`, state)),
        progress && span("progress", ...withHex(progress)),
        byline(signedBy.length > 0 && `Signed by ${signedBy.join(", ")}`, batch && `Batch ${batch}`, memo),
        span("hex quiet", safeTxHash),
        span("quiet", approvers.length > 0 ? "The last owner needs only to sign the execution." : advice),
        senders.length > 0 && executionStep(entry, senders, status),
        entry.waitingFor.length > 0 && signingStep(entry, status),
        otherActions(entry, status),
        status,
    );
}

/** @param {{name: string, address: string}} safe */
function safeCard({ name, address }) {
    const queue = element("ul", { className: "rows", ariaLabel: `The queue of ${name}` });
    queue.dataset.empty = "Nothing is queued.";
    const title = box("spread", element("h3", {}, name), span("hex quiet", address));
    return box("card safe", title, queue, element("p", { className: "status" }));
}

/**
 * A Safe's card stays while its queue changes, so the other rows keep their focus and their choices.
 * @param {Safe[]} safes @param {Wallet[]} wallets
 */
export function showSafes(safes, wallets) {
    const cards = part("safes");
    const titles = safes.map(({ name, address }) => ({ name, address }));
    showEach(cards, titles, safeCard);
    part("safes-section").hidden = safes.length === 0;
    const keys = wallets.filter(({ isSafe }) => !isSafe);
    for (const [index, { queue, unlisted }] of safes.entries()) {
        const [, list, more] = /** @type {HTMLElement[]} */ ([...cards.children[index].children]);
        const entries = queue.map((entry) => ({ ...entry, senders: entry.isExecutable ? keys : entry.approvers }));
        showEach(list, entries, transactionRow);
        say(more, unlisted > 0 ? `And ${unlisted} more. To see all, run: coldpair-watch status` : "");
    }
}

changes.addEventListener("change", () => say(part("safes-status")));
