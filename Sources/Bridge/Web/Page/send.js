// The form that drafts a payment.

import { draft } from "./consent.js";
import { attempt, find, part, say, showEach } from "./dom.js";
import { showPayrollChoices } from "./payroll.js";

const form = find("send", HTMLFormElement);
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
    showPayrollChoices(chain, choices);
    const { wallets, contacts, assets } = choices;
    const names = wallets.map(({ name }) => name);
    showEach(part("from"), names, (name) => new Option(name));
    showEach(part("payees"), [...contacts, ...names], (name) => new Option(name));
    showEach(part("token"), assets, ({ symbol, token }) => new Option(symbol, token ?? ""));
}

function startOver() {
    const from = find("from", HTMLSelectElement);
    const sender = from.value;
    form.reset();
    from.value = sender;
    const isSafe = shown?.wallets.some((wallet) => wallet.name === sender && wallet.isSafe);
    say(status, isSafe ? "Drafted. It waits for the Safe's owners." : "Drafted. It waits for the signer.");
}

form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = [...new FormData(form)].map(([name, value]) => [name, String(value).trim() || null]);
    attempt(part("draft"), status, () => draft("send", { ...Object.fromEntries(typed), chainId }, startOver));
});

form.addEventListener("input", () => say(status));
