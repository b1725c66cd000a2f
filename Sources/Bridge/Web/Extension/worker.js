// Speaks to the bridge. The browser stops an idle worker at will, so nothing is kept here between messages.

const PAUSE_MILLISECONDS = 300;
/** @type {Record<number, number>} By HTTP status. */
const ERROR_CODES = { 400: -32602, 413: -32005 };

/** @returns {Promise<{url: string, key: string}>} */
const readSettings = async () => (await fetch("coldpair.json")).json();

async function showPage() {
    const { url } = await readSettings();
    const tab = (await chrome.tabs.query({})).find((tab) => tab.url === url);
    if (!tab) return void (await chrome.tabs.create({ url }));
    await chrome.tabs.update(tab.id, { active: true });
    await chrome.windows.update(tab.windowId, { focused: true });
}

/** @param {Question} question @param {string} origin @returns {Promise<Answer>} */
async function askBridge({ mayShowPage, ...question }, origin) {
    // A hidden tab's timers can run a minute late, so the pause between polls is made here.
    if (question.ticket) await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
    const { url, key } = await readSettings();
    const body = JSON.stringify({ ...question, origin });
    const response = await fetch(`${url}relay`, { method: "POST", headers: { "Coldpair-Key": key }, body });
    const answer = await response.json();
    if (!response.ok) return { error: { code: ERROR_CODES[response.status] ?? 4900, message: answer.error.message } };
    // The ticket must reach the site even if the page cannot be shown.
    if (answer.ticket && mayShowPage) showPage().catch(console.error);
    return answer;
}

chrome.runtime.onMessage.addListener((question, sender, respond) => {
    const unreachable = { code: 4900, message: "The bridge is out of reach. Run `coldpair-watch serve`." };
    // The browser vouches for sender.origin. Either of the sender's URLs can belong to another origin.
    askBridge(question, sender.origin).then(respond, () => respond({ error: unreachable }));
    return true;
});

chrome.action.onClicked.addListener(showPage);
