// A batch as one row that opens, and the search through all payments.

import { act, ask, changes, fetchFile } from "./bridge.js";
import { box, button, element, find, part, save, say, sayFailure, showEach, span, statusLine } from "./dom.js";
import { transactionLink } from "./explorer.js";
import { byline, figure } from "./rows.js";

/** @type {Set<string>} A batch is drawn anew when its rows change, and then stays open. */
const opened = new Set();
const query = find("query", HTMLInputElement);
let lastSearch = 0;

/** @param {PayoutRow} row @param {boolean} namesBatch */
function payoutRow({ id, name, to, amount, price, reference, memo, batch, state, isPaid, chainId, hash }, namesBatch) {
    const status = statusLine();
    const receipt = async () => save(await fetchFile("receipt", { id }), `receipt-${name ?? id}.html`);
    const payee = span("", name && `${name} `, span("hex", to));
    return element(
        "li",
        {},
        box("spread", payee, span(`state ${state}`, state)),
        box(
            "spread",
            figure(amount ?? "A contract call"),
            isPaid && !!amount && button("Receipt", status, receipt, "small"),
        ),
        byline(price, namesBatch && batch && `Batch ${batch}`, reference, memo),
        transactionLink(chainId, hash),
        status,
    );
}

/** @param {Batch} batch */
export function batchRow({ name, rowCount, paidCount, state, paid, unpaid, advice, mayResend }) {
    const [list, status] = [element("ul", { className: "rows", ariaLabel: `The rows of ${name}` }), statusLine()];
    const title = element(
        "summary",
        {},
        box("spread", element("h3", {}, `Batch ${name}`), span(`state ${state}`, state)),
        box(
            "lines",
            `${paidCount} of ${rowCount} paid`,
            byline(paid && `Paid: ${paid}`),
            byline(unpaid && `Not paid: ${unpaid}`),
        ),
    );
    const resend =
        mayResend &&
        box(
            "actions",
            button("Send again", status, () => act("resend", { id: name }), "small"),
        );
    const card = element("details", { open: opened.has(name) }, title, span("quiet", advice), resend, list, status);
    const showRows = async () => {
        /** @type {Listing} */
        const { rows, hasMore } = await ask("batch", { id: name });
        list.replaceChildren(...rows.map((row) => payoutRow(row, false)));
        const more = `And ${rowCount - rows.length} more. Search for one, or run: coldpair-watch status ${name}`;
        say(status, hasMore ? more : "");
    };
    card.addEventListener("toggle", () => {
        if (!card.open) return opened.delete(name);
        opened.add(name);
        return showRows().catch((error) => sayFailure(status, error));
    });
    return element("li", { className: "batch" }, card);
}

async function search() {
    const [text, turn, status] = [query.value.trim(), ++lastSearch, part("search-status")];
    part("latest").hidden = text !== "";
    part("found").hidden = text === "";
    if (text === "") return say(status);
    try {
        /** @type {Listing} */
        const { rows, hasMore } = await ask("search", { text });
        if (turn !== lastSearch) return;
        showEach(part("found"), rows, (row) => payoutRow(row, true));
        say(status, hasMore ? `These are the latest ${rows.length} that match. Type more to find the others.` : "");
    } catch (error) {
        sayFailure(status, error);
    }
}

query.addEventListener("input", search);
changes.addEventListener("change", search);
