// What waits for the person: a site that asks to connect, a danger, and a draft for the signer.

import { act, ask, Failure, fetchFile } from "./bridge.js";
import { box, button, element, save, say, sayFailure, span, statusLine } from "./dom.js";
import { consentForm, heading, reviewBody } from "./review.js";

const RETRY_MILLISECONDS = 1000;

/** @param {string} origin */
export const siteName = (origin) => (origin === "local" ? "Programs on this machine" : origin);

/** @param {{origin: string, wallets: Wallet[]}} knock */
export function knockCard({ origin, wallets }) {
    const choice = element("select", { ariaLabel: "Wallet to show" }, ...wallets.map(({ name }) => new Option(name)));
    const status = statusLine();
    return box(
        "card",
        element("div", {}, ...heading("Asks to connect", siteName(origin))),
        element("p", { className: "quiet" }, "It would see one address, and could ask for its signatures."),
        box(
            "actions",
            choice,
            button("Connect", status, () => act("allow", { origin, wallet: choice.value }), "primary"),
            button("Turn away", status, () => act("turn-away", { origin })),
        ),
        status,
    );
}

/** @param {ChainRequest} request */
export function chainCard({ origin, chainId }) {
    const status = statusLine();
    const advice = "Add a node that you trust, and the site goes on: coldpair-watch network add NAME --rpc URL";
    const reject = button("Reject", status, () => act("reject-chain", { origin }));
    return box(
        "card",
        element("div", {}, ...heading(`Asks for chain ${chainId}`, siteName(origin))),
        element("p", { className: "quiet" }, advice),
        box("actions", reject),
        status,
    );
}

/** @param {HeldCall} call */
export function heldCard({ ticket, origin, review }) {
    /** @param {string[]} allow */
    const accept = (allow) => act("consent", { ticket, allow });
    const form = consentForm(siteName(origin), review, accept, () => act("reject", { ticket }));
    return box("card", form);
}

/** @param {WaitingDraft} draft */
function sourceOf({ origin, batch, safe, isSignOnly }) {
    if (safe) return safe;
    const source = origin ? siteName(origin) : batch ? `Batch ${batch}` : "Drafted here";
    return isSignOnly ? `${source} · to be signed, not sent` : source;
}

/**
 * A card is drawn only once, so what it could not fetch while the bridge was out of reach is asked for again.
 * @param {HTMLElement} card @param {HTMLElement} status @param {() => Promise<unknown>} load
 */
async function fillIn(card, status, load, isRetry = false) {
    try {
        await load();
        if (isRetry) say(status);
    } catch (error) {
        sayFailure(status, error);
        if (error instanceof Failure) return;
        setTimeout(() => card.isConnected && fillIn(card, status, load, true), RETRY_MILLISECONDS);
    }
}

/**
 * Cards that share a name open one at a time, so the signer never has two codes in view.
 * @param {WaitingDraft} draft
 */
export function draftCard(draft) {
    const { id, owner } = draft;
    /** @param {"gif" | "json"} form */
    const request = (form) => fetchFile("request", { id, owner, form });
    const [title, status] = [element("summary", {}, ...heading(sourceOf(draft), "…")), statusLine()];
    const code = element("img", { className: "code", alt: "The request as a QR code" });
    const actions = box(
        "actions",
        button("Save as file", status, async () => save(await request("json"), `request-${id.slice(0, 8)}.json`)),
        // A Safe's transaction is discarded in its queue, which says what that leaves valid.
        !draft.safe && button("Discard", status, () => act("discard", { id })),
    );
    const hint = span("quiet", "Scan this, then trust the signer's screen.");
    const body = box("draft", box("handover", code, hint, actions));
    const card = element("details", { className: "card" }, title, body, status);
    card.setAttribute("name", "draft");
    card.dataset.id = id;

    /** @param {Review} review */
    const showReview = (review) => {
        title.replaceChildren(...heading(sourceOf(draft), review.summary));
        body.append(reviewBody(review));
    };
    const showCode = async () => {
        code.src ||= URL.createObjectURL(await request("gif"));
    };
    fillIn(card, status, () => ask("review", { id, owner }).then(showReview));
    card.addEventListener("toggle", () => card.open && fillIn(card, status, showCode));
    code.addEventListener("load", () => URL.revokeObjectURL(code.src));
    return card;
}
