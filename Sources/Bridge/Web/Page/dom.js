// Builds the page's elements. A string always becomes text, never markup.

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {Child[]} children
 */
export function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    for (const child of children) if (child) made.append(child);
    return made;
}

/** @param {string} className @param {Child[]} children */
export const box = (className, ...children) => element("div", { className }, ...children);

/** @param {string} className @param {Child[]} children */
export const span = (className, ...children) => element("span", { className }, ...children);

/**
 * Sets addresses and hashes in even type, for comparing digit by digit.
 * @param {string} text
 */
export const withHex = (text) =>
    text.split(/(0x[0-9a-fA-F]{8,})/).map((piece, index) => (index % 2 ? span("hex", piece) : piece));

/**
 * @template {HTMLElement} Kind
 * @param {string} id @param {new () => Kind} kind
 */
export function find(id, kind) {
    const found = document.getElementById(id);
    if (found instanceof kind) return found;
    throw new Error(`The page has no ${id}.`);
}

/** @param {string} id */
export const part = (id) => find(id, HTMLElement);

/**
 * Text that stays the same is left alone, or a screen reader would say it again.
 * @param {HTMLElement} line
 */
export function say(line, text = "", isFailure = false) {
    if (line.textContent !== text) line.textContent = text;
    line.classList.toggle("failed", isFailure);
}

/** @param {HTMLElement} line @param {unknown} error */
export function sayFailure(line, error) {
    const text = error instanceof Error ? error.message : String(error);
    const startsWithURL = /^\w+:\/\//.test(text);
    say(line, startsWithURL ? text : text.charAt(0).toUpperCase() + text.slice(1), true);
}

export function statusLine() {
    const line = element("p", { className: "status" });
    line.setAttribute("role", "status");
    return line;
}

/**
 * Does what a button stands for, once at a time, and shows a failure in `line`.
 * @param {HTMLElement} control @param {HTMLElement} line @param {() => Promise<unknown>} work
 */
export async function attempt(control, line, work) {
    // A disabled button would lose the keyboard's focus.
    if (control.ariaBusy) return;
    control.ariaBusy = "true";
    say(line);
    try {
        await work();
    } catch (error) {
        sayFailure(line, error);
    } finally {
        control.ariaBusy = null;
    }
}

/** @param {string} label @param {HTMLElement} line @param {() => Promise<unknown>} work */
export function button(label, line, work, className = "") {
    const made = element("button", { type: "button", className }, label);
    made.addEventListener("click", () => attempt(made, line, work));
    return made;
}

/** @param {Blob} content @param {string} name */
export function save(content, name) {
    const href = URL.createObjectURL(content);
    element("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Redraws only the items that changed, so the others keep their focus, their choices and their animation.
 * @template Item
 * @param {HTMLElement} list @param {Item[]} items @param {(item: Item) => HTMLElement} draw
 */
export function showEach(list, items, draw) {
    const wanted = new Map(items.map((item) => [JSON.stringify(item), item]));
    const present = new Map([...list.children].map((child) => [drawnFrom.get(child) ?? "", child]));
    for (const [key, child] of present) if (!wanted.has(key)) child.remove();
    for (const [index, [key, item]] of [...wanted].entries()) {
        const child = present.get(key) ?? draw(item);
        drawnFrom.set(child, key);
        if (list.children[index] !== child) list.insertBefore(child, list.children[index] ?? null);
    }
}
