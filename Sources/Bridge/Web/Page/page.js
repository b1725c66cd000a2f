// Keeps the page in step with the bridge.

import { stopCamera } from "./answer.js";
import { batchRow } from "./batches.js";
import { ask, changes } from "./bridge.js";
import { chainCard, draftCard, heldCard, knockCard } from "./cards.js";
import { part, say, sayFailure, showEach } from "./dom.js";
import { entryRow, paymentRow, siteRow, walletRow } from "./rows.js";
import { ownersRequests, revealChosenRequest, showSafes } from "./safes.js";
import { showChoices } from "./send.js";

const STATE_MILLISECONDS = 1000;
/** The node is asked more often while a payment is on its way. */
const CHAIN_MILLISECONDS = { pending: 3000, idle: 30000 };

/** @type {ChainState["balances"]} */
let balances = [];
let isPending = false;
let chainAskedAt = 0;
let isAskingChain = false;
let lastRefresh = 0;
/** @type {Choices | undefined} The whole lists, where the state holds only their start. */
let allChoices;
let choicesAskedFor = "";

/** @param {HeldCall | ChainRequest | {origin: string, wallets: Wallet[]}} question */
function questionCard(question) {
    if ("ticket" in question) return heldCard(question);
    return "chainId" in question ? chainCard(question) : knockCard(question);
}

/**
 * The whole lists are read again when their start changes, when a site asks to connect, and when the tab gets focus.
 * @param {PageState} state
 */
async function refreshChoices({ hasMore, network, wallets, contacts, assets, knocks }) {
    const reason = JSON.stringify([hasMore, network, wallets, contacts, assets, knocks]);
    if (reason === choicesAskedFor) return;
    allChoices = hasMore ? await ask("choices") : undefined;
    choicesAskedFor = reason;
}

/** @param {PageState} state @param {Wallet[]} wallets */
function showWaiting({ knocks, chainRequests, held, safes, waiting: ownDrafts }, wallets) {
    const waiting = [...ownDrafts, ...ownersRequests(safes)];
    const questions = [...held, ...chainRequests, ...knocks.map((origin) => ({ origin, wallets }))];
    showEach(part("questions"), questions, questionCard);
    const drafts = part("drafts");
    const before = new Set(drafts.children);
    showEach(drafts, waiting, draftCard);
    const hasNew = [...drafts.children].some((card) => !before.has(card));
    if (hasNew) say(part("answer-status"));
    // The person may close every card. One is opened for them only when the list has changed.
    if ((hasNew || before.size !== waiting.length) && !drafts.querySelector("[open]")) {
        drafts.firstElementChild?.setAttribute("open", "");
    }
    revealChosenRequest();
    const count = questions.length + waiting.length;
    document.title = count > 0 ? `(${count}) coldpair` : "coldpair";
    part("idle").hidden = count > 0;
    part("answer").hidden = waiting.length === 0;
    if (waiting.length === 0) stopCamera();
}

/** @param {PageState} state */
function show(state) {
    const wallets = state.wallets.map((wallet) => ({
        ...wallet,
        amounts: balances.filter((balance) => balance.wallet === wallet.name),
    }));
    say(part("network"), `${state.network.name} · chain ${state.network.chainId}`);
    say(part("alarms"), state.alarms.map((alarm) => `Alarm: ${alarm}`).join("\n"), true);
    const choices = allChoices ?? state;
    const unlisted = choices.wallets.length - wallets.length;
    say(part("unlisted"), unlisted > 0 ? `And ${unlisted} more. To see all, run: coldpair-watch balance` : "");
    showWaiting(state, choices.wallets);
    showSafes(state.safes, choices.wallets);
    const moreSafes = state.safeCount - state.safes.length;
    say(part("unlisted-safes"), moreSafes > 0 ? `And ${moreSafes} more. To see all, run: coldpair-watch status` : "");
    showChoices(state.network.chainId, choices);
    showEach(part("wallets"), wallets, walletRow);
    const { singlePayments, network } = state;
    showEach(part("payments"), singlePayments, (payment) => paymentRow(payment, network.chainId));
    showEach(part("batches"), state.batches, batchRow);
    part("older").hidden = !state.hasOlderPayments && !state.hasOlderBatches;
    showEach(part("sites"), state.sites, siteRow);
    isPending = [...singlePayments, ...state.batches].some((row) => row.state === "pending");
}

async function refresh() {
    const turn = ++lastRefresh;
    try {
        const state = await ask("state");
        await refreshChoices(state);
        if (turn === lastRefresh) show(state);
        say(part("trouble"));
    } catch (error) {
        sayFailure(part("trouble"), error);
    }
}

async function refreshHistory() {
    try {
        /** @type {Books} */
        const { block, entries, chainId, hasOlder } = await ask("history");
        showEach(part("history"), entries, (entry) => entryRow(entry, chainId));
        const older = hasOlder ? "Only the latest are listed. To see all, run: coldpair-watch history\n" : "";
        say(
            part("history-status"),
            `${older}${block ? `Up to block ${block}. ` : ""}To read on, run: coldpair-watch sync`,
        );
    } catch (error) {
        sayFailure(part("history-status"), error);
    }
}

async function refreshChain() {
    const pause = isPending ? CHAIN_MILLISECONDS.pending : CHAIN_MILLISECONDS.idle;
    if (isAskingChain || document.hidden || Date.now() - chainAskedAt < pause) return;
    [isAskingChain, chainAskedAt] = [true, Date.now()];
    await refreshHistory();
    try {
        /** @type {ChainState} */
        const chain = await ask("chain");
        balances = chain.balances;
        say(part("block"), ` · block ${chain.block}`);
        say(part("chain-status"));
        await refresh();
    } catch (error) {
        sayFailure(part("chain-status"), error);
    } finally {
        isAskingChain = false;
    }
}

async function keepUp() {
    const start = Date.now();
    await refresh();
    refreshChain();
    // With a large batch open the state takes long to read, and the bridge must have time for other work.
    setTimeout(keepUp, Math.max(STATE_MILLISECONDS, 3 * (Date.now() - start)));
}

changes.addEventListener("change", refresh);
changes.addEventListener("sent", () => {
    chainAskedAt = 0;
});
window.addEventListener("focus", () => {
    choicesAskedFor = "";
});
document.addEventListener("visibilitychange", refresh);
keepUp();
