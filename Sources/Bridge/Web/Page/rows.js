// One line of each list.

import { act } from "./bridge.js";
import { siteName } from "./cards.js";
import { box, button, element, span, statusLine, withHex } from "./dom.js";
import { transactionLink } from "./explorer.js";

/** @param {(string | false | undefined)[]} facts */
export const byline = (...facts) => span("quiet", facts.filter(Boolean).join(" · "));

/**
 * Every digit shows, but those past the fourth decimal are quiet.
 * @param {string} amount
 */
export function figure(amount) {
    const [, leading = amount, small, unit] = /^([^ ]*\.\d{4})(\d+)(.*)$/.exec(amount) ?? [];
    return span("figure", leading, span("quiet", small), unit);
}

/** @param {Holding} holding */
const valued = ({ amount, value }) => (value ? box("spread", figure(amount), span("quiet", value)) : figure(amount));

/** @param {Wallet & {amounts: Holding[]}} wallet */
export const walletRow = ({ name, address, amounts, isSafe }) =>
    element(
        "li",
        {},
        box("spread", element("h3", {}, name), isSafe && span("state", "Safe")),
        ...amounts.map(valued),
        span("hex quiet", address),
    );

/** @param {Site} site */
export function siteRow({ origin, wallet }) {
    const status = statusLine();
    const disconnect = button("Disconnect", status, () => act("disconnect", { origin }), "small");
    return element("li", {}, box("spread", box("lines", siteName(origin), byline(wallet)), disconnect), status);
}

/** @param {Payment} payment @param {number} usualChain */
export function paymentRow(payment, usualChain) {
    const { id, summary, state, chainId, hash, block, origin, memo, isSignOnly, isUnsent } = payment;
    const place = [chainId !== usualChain && `chain ${chainId}`, !!block && `block ${block}`];
    const status = statusLine();
    const remedies = box(
        "actions",
        !isSignOnly && button("Send again", status, () => act("resend", { id }), "small"),
        button("Discard", status, () => act("discard", { id }), "small"),
    );
    return element(
        "li",
        {},
        box("spread", span("", ...withHex(summary)), span(`state ${state}`, state)),
        byline(origin && siteName(origin), memo, isSignOnly && "never sent from here", ...place),
        transactionLink(chainId, hash),
        isUnsent && remedies,
        status,
    );
}

/** @param {Entry} entry @param {number} chainId */
export function entryRow({ wallet, time, direction, amount, value, party, notes, hash }, chainId) {
    const parties = span("", `${wallet} ${direction === "in" ? "from" : "to"} `, span("hex", party));
    const when = byline(`${time} UTC`, value, ...notes);
    return element("li", {}, box("spread", parties, figure(amount)), when, transactionLink(chainId, hash));
}
