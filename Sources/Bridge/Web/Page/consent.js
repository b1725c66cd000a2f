// Drafts through the bridge, and asks for consent where the review finds a danger.

import { act } from "./bridge.js";
import { find } from "./dom.js";
import { consentForm } from "./review.js";

const dialog = find("consent", HTMLDialogElement);

/**
 * The watcher's messages name the command's options, which here are fields.
 * @param {Error} error
 */
function nameFields(error) {
    throw new Error(error.message.replace(/--(amount|to|token)\b/g, "$1"));
}

/**
 * @param {string} route @param {object} fields
 * @param {(reply: Drafted) => void} whenDrafted @param {string[]} allow
 */
export async function draft(route, fields, whenDrafted = () => {}, allow = []) {
    /** @type {Drafted & {review?: Review}} */
    const { review, ...drafted } = await act(route, { ...fields, allow }).catch(nameFields);
    if (!review) {
        dialog.close();
        return whenDrafted(drafted);
    }
    /** @param {string[]} codes */
    const accept = (codes) => draft(route, fields, whenDrafted, codes);
    dialog.replaceChildren(consentForm("Nothing is drafted yet", review, accept, async () => dialog.close()));
    if (!dialog.open) dialog.showModal();
}
