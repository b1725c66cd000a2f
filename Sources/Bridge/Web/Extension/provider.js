// The EIP-1193 provider. It runs among the site's own scripts, so nothing that it says is trusted.
(() => {
    const ICON =
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="8" fill="#1f6f8b"/>' +
        '<path d="M14 9a7 7 0 0 0 0 14z" fill="#fff"/><path d="M18 9a7 7 0 0 1 0 14z" fill="#a5dcec"/></svg>';

    /** @type {Map<number, (reply: Reply) => void>} */
    const waiting = new Map();
    /** @type {Map<string, Listener[]>} */
    const listeners = new Map();
    /** @type {SiteState | null} Null while the bridge is out of reach. */
    let state = null;
    /** @type {SiteState | null} */
    let lastKnown = null;
    let lastID = 0;

    /** @param {RPCError} error */
    const asError = (error) => Object.assign(new Error(error.message), error);

    /** @param {ToRelay} message */
    const tellRelay = (message) => window.postMessage({ coldpairToRelay: message }, "/");

    /** @param {string} event @param {unknown} value */
    function emit(event, value) {
        // Each runs by itself, so that one that throws stops no other.
        for (const listener of listeners.get(event) ?? []) queueMicrotask(() => listener(value));
    }

    /** @param {SiteState | null} next */
    function update(next) {
        if (state && !next) emit("disconnect", asError({ code: 1013, message: "The bridge is out of reach." }));
        if (!state && next) emit("connect", { chainId: next.chainId });
        state = next;
        if (!next) return;
        if (lastKnown && lastKnown.chainId !== next.chainId) emit("chainChanged", next.chainId);
        if (String(lastKnown?.accounts ?? []) !== String(next.accounts)) emit("accountsChanged", next.accounts);
        lastKnown = next;
    }

    const provider = {
        isColdpair: true,
        isConnected: () => state !== null,
        /** What dapps called before EIP-1102. */
        enable: () => provider.request({ method: "eth_requestAccounts" }),

        /** @param {{method: string, params?: unknown}} call @returns {Promise<unknown>} */
        request(call) {
            return new Promise((resolve, reject) => {
                const text = JSON.stringify({ method: call?.method, params: call?.params });
                waiting.set(++lastID, (reply) => (reply.error ? reject(asError(reply.error)) : resolve(reply.result)));
                tellRelay({ id: lastID, call: text });
            });
        },

        /** @param {string} event @param {Listener} listener */
        on(event, listener) {
            listeners.set(event, [...(listeners.get(event) ?? []), listener]);
            tellRelay({ isListening: true });
            return provider;
        },

        /** @param {string} event @param {Listener} listener */
        removeListener(event, listener) {
            const others = (listeners.get(event) ?? []).filter((other) => other !== listener);
            listeners.set(event, others);
            return provider;
        },

        /** @param {string} event @param {Listener} listener */
        once(event, listener) {
            const forget = () => provider.removeListener(event, listener).removeListener(event, forget);
            return provider.on(event, listener).on(event, forget);
        },
    };
    // EIP-1193 points to Node's EventEmitter, and libraries use its other names too.
    Object.assign(provider, { addListener: provider.on, off: provider.removeListener });

    window.addEventListener("message", (event) => {
        /** @type {ToProvider | undefined} */
        const message = event.source === window ? event.data?.coldpairToProvider : undefined;
        if (!message) return;
        if ("state" in message) return update(message.state);
        waiting.get(message.id)?.(message.reply);
        waiting.delete(message.id);
    });

    // crypto.randomUUID is missing on http sites.
    const uuid = "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () =>
        Math.floor(Math.random() * 16).toString(16),
    );
    const info = { uuid, name: "coldpair", icon: `data:image/svg+xml;base64,${btoa(ICON)}`, rdns: "local.coldpair" };
    const detail = Object.freeze({ info: Object.freeze(info), provider });
    const announce = () => window.dispatchEvent(new CustomEvent("eip6963:announceProvider", { detail }));
    window.addEventListener("eip6963:requestProvider", announce);
    announce();
    // Another wallet keeps its place. EIP-6963 lets the person choose.
    window.ethereum ??= provider;
})();
