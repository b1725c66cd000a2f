// The page's calls to the bridge. formats/bridge.md has the routes.

import { find } from "./dom.js";

let secret = find("secret", HTMLMetaElement).content;

/** Fires `change` whenever the page has changed something, and `sent` when a payment has gone out. */
export const changes = new EventTarget();

export class Failure extends Error {
    /** @param {{code: string, message: string}} error */
    constructor({ code, message }) {
        super(message);
        this.code = code;
    }
}

/** @param {string} route @param {Blob | object} content */
async function post(route, content) {
    const body = content instanceof Blob ? content : JSON.stringify(content);
    const send = () => fetch(`/page/${route}`, { method: "POST", headers: { "Coldpair-Secret": secret }, body });
    let response = await send().catch(() => {
        throw new Error("The bridge is out of reach. Run `coldpair-watch serve`; nothing is lost meanwhile.");
    });
    // A bridge that has been restarted has a new secret.
    if (response.status === 403) {
        secret = /name="secret"[^>]* content="(\w+)"/.exec(await (await fetch("/")).text())?.[1] ?? secret;
        response = await send();
    }
    if (!response.ok) throw new Failure((await response.json()).error);
    return response;
}

/** @param {string} route @param {Blob | object} content */
export const ask = async (route, content = {}) => (await post(route, content)).json();

/**
 * Even a failure may have changed something, as when a signature is stored and the node refuses it.
 * @param {string} route @param {Blob | object} content
 */
export const act = (route, content) => ask(route, content).finally(() => changes.dispatchEvent(new Event("change")));

/** @param {string} route @param {object} content */
export const fetchFile = async (route, content) => (await post(route, content)).blob();
