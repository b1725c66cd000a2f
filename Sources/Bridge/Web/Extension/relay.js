// Carries calls between a site and the worker. It lasts as long as the site's tab, so the waiting is done here.

const WATCH_MILLISECONDS = 2000;
const DISCONNECTED = { code: 4900, message: "The coldpair extension has been changed. Load this page again." };

/** @type {Set<string>} Tickets whose answers the site has had, until the bridge knows that. */
const received = new Set();
/** @type {number | undefined} */
let watching;

/** @param {ToProvider} message */
const tellProvider = (message) => window.postMessage({ coldpairToProvider: message }, "/");

/**
 * Receipts go with every message, so a call that follows an answer is never taken for a retry.
 * @param {Question} question @returns {Promise<Answer>}
 */
async function ask(question) {
    const receipts = [...received];
    const answer = await chrome.runtime.sendMessage({ ...question, received: receipts });
    if (answer.state) for (const ticket of receipts) received.delete(ticket);
    if (answer.state || answer.error?.code === 4900) tellProvider({ state: answer.state ?? null });
    return answer;
}

/** @param {number} id @param {string} call */
async function carry(id, call) {
    // Only a click or a key press may bring the bridge's page forward.
    const mayShowPage = navigator.userActivation.isActive;
    let answer = await ask({ call: JSON.parse(call), title: document.title, mayShowPage });
    const ticket = answer.ticket;
    // The draft outlives the bridge, so a bridge that is out of reach is waited for.
    while (ticket && (answer.ticket || !answer.state)) answer = await ask({ ticket });
    tellProvider({ id, reply: { result: answer.result, error: answer.error } });
    if (!ticket) return;
    received.add(ticket);
    await ask({});
}

/** The person may disconnect the site, or give it another wallet, at any time. */
function watch() {
    const look = () => (document.hidden ? undefined : ask({}).catch(() => clearInterval(watching)));
    watching = setInterval(look, WATCH_MILLISECONDS);
    look();
}

window.addEventListener("message", (event) => {
    /** @type {ToRelay | undefined} */
    const message = event.source === window ? event.data?.coldpairToRelay : undefined;
    if (!message) return;
    if ("isListening" in message) {
        if (watching === undefined) watch();
        return;
    }
    carry(message.id, message.call).catch(() => tellProvider({ id: message.id, reply: { error: DISCONNECTED } }));
});
