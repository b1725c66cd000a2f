// The form that drafts a payment.

import { act } from "./bridge.js";
import { attempt, find, part, say, showEach } from "./dom.js";
import { consentForm } from "./review.js";

const form = find("send", HTMLFormElement);
const dialog = find("consent", HTMLDialogElement);
const status = part("send-status");
let chainId = 0;

/** @type {Choices | undefined} */
let shown;

/** @param {number} chain @param {Choices} choices */
export function showChoices(chain, choices) {
    chainId = chain;
    // Drawing thousands of options anew each second would stall the page.
    if (choices === shown) return;
    shown = choices;
    const { wallets, contacts, assets } = choices;
    const names = wallets.map(({ name }) => name);
    showEach(part("from"), names, (name) => new Option(name));
    showEach(part("payees"), [...contacts, ...names], (name) => new Option(name));
    showEach(part("token"), assets, ({ symbol, token }) => new Option(symbol, token ?? ""));
}

/**
 * The watcher's messages name the command's options, which here are fields.
 * @param {Error} error
 */
function nameFields(error) {
    throw new Error(error.message.replace(/--(amount|to|token)\b/g, "$1"));
}

/** @param {object} payment @param {string[]} allow */
async function draft(payment, allow) {
    /** @type {{review?: Review}} */
    const { review } = await act("send", { ...payment, allow }).catch(nameFields);
    if (review) return askConsent(payment, review);
    dialog.close();
    const from = find("from", HTMLSelectElement);
    const sender = from.value;
    form.reset();
    from.value = sender;
    say(status, "Drafted. It waits for the signer.");
}

/** @param {object} payment @param {Review} review */
function askConsent(payment, review) {
    const reject = async () => dialog.close();
    dialog.replaceChildren(consentForm("Nothing is drafted yet", review, (codes) => draft(payment, codes), reject));
    if (!dialog.open) dialog.showModal();
}

form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = [...new FormData(form)].map(([name, value]) => [name, String(value).trim() || null]);
    attempt(part("draft"), status, () => draft({ ...Object.fromEntries(typed), chainId }, []));
});

form.addEventListener("input", () => say(status));
