// One line of each list.

import { act } from "./bridge.js";
import { siteName } from "./cards.js";
import { box, button, element, span, statusLine } from "./dom.js";

/** @param {(string | false | undefined)[]} facts */
const byline = (...facts) => span("quiet", facts.filter(Boolean).join(" · "));

/** @param {Wallet & {amounts: string[]}} wallet */
export function walletRow({ name, address, amounts }) {
    const balances = box("amounts", ...amounts.map((amount) => span("", amount)));
    return element("li", {}, box("spread", element("h3", {}, name), balances), span("hex quiet", address));
}

/** @param {Site} site */
export function siteRow({ origin, wallet }) {
    const status = statusLine();
    const disconnect = button("Disconnect", status, () => act("disconnect", { origin }), "small");
    return element("li", {}, box("spread", box("lines", siteName(origin), byline(wallet)), disconnect), status);
}

/** @param {Payment} payment */
export function paymentRow({ id, summary, state, hash, block, origin, memo, isSignOnly, isUnsent }) {
    const status = statusLine();
    const remedies = box(
        "actions",
        !isSignOnly && button("Send again", status, () => act("resend", { id }), "small"),
        button("Discard", status, () => act("discard", { id }), "small"),
    );
    return element(
        "li",
        {},
        box("spread", span("", summary), span(`state ${state}`, state)),
        byline(origin && siteName(origin), memo, isSignOnly && "never sent from here", !!block && `block ${block}`),
        span("hex quiet", hash),
        isUnsent && remedies,
        status,
    );
}
