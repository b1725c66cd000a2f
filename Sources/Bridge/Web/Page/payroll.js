// The form that checks a payout file, and drafts it as a batch.

import { ask } from "./bridge.js";
import { draft } from "./consent.js";
import { attempt, box, button, element, find, part, say, showEach, span, statusLine, withHex } from "./dom.js";
import { byline, figure } from "./rows.js";

/** The file travels in hex, inside the bridge's limit of 16 MiB. */
const MAX_FILE_MIB = 7;

const form = find("payroll", HTMLFormElement);
const [preview, status] = [part("payroll-preview"), part("payroll-status")];
let chainId = 0;
let edits = 0;

/** @param {number} chain @param {Choices} choices */
export function showPayrollChoices(chain, { wallets, assets }) {
    chainId = chain;
    showEach(part("payer"), wallets, ({ name }) => new Option(name));
    showEach(part("symbols"), assets, ({ symbol }) => new Option(symbol));
}

/**
 * The watcher's messages name the options of `pay`, which here are fields.
 * @param {string} message
 */
const nameFields = (message) =>
    message
        .replaceAll("--rate ", "the rate ")
        .replaceAll("--rate", "a rate")
        .replaceAll("--allow name-mismatch", "the tick for names, under More")
        .replace(/--ignore-column( \S+)?/g, "it to the columns to pass over, under More")
        .replace(/--(token|sheet)\b/g, "the $1");

/** @param {FormDataEntryValue | null} file */
async function inHex(file) {
    if (!(file instanceof File)) throw new Error("Choose a file.");
    if (file.size > MAX_FILE_MIB << 20) {
        throw new Error(`The page takes files of up to ${MAX_FILE_MIB} MiB. For this one, run: coldpair-watch pay`);
    }
    const content = await file.arrayBuffer().catch(() => {
        throw new Error("The file has changed or moved since it was chosen. Choose it again.");
    });
    return `0x${Array.from(new Uint8Array(content), (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

async function readForm() {
    const data = new FormData(form);
    /** @param {string} name */
    const text = (name) => String(data.get(name) ?? "").trim() || null;
    /** @param {string} name */
    const lines = (name) => (text(name) ?? "").split("\n").flatMap((line) => line.trim() || []);
    return {
        chainId,
        file: await inHex(data.get("file")),
        from: text("from"),
        batch: text("batch"),
        token: text("token"),
        sheet: text("sheet"),
        rates: lines("rates"),
        ignoredColumns: lines("ignoredColumns"),
        allowsNameMismatch: data.has("allowsNameMismatch"),
        ladder: Number(text("ladder")),
    };
}

/** @param {string} tone @param {string} title @param {string} text */
const note = (tone, title, text) => box(`finding ${tone}`, element("strong", {}, title), span("", ...withHex(text)));

/** @param {number} count @param {unknown[]} listed @param {string} what */
const rest = (count, listed, what) =>
    count > listed.length && span("quiet", `And ${count - listed.length} more ${what}.`);

/** @param {PayrollPreview["rows"][number]} row */
const previewRow = ({ line, name, to, amount, price }) =>
    element(
        "li",
        {},
        box("spread", span("", name && `${name} `, span("hex", to)), figure(amount)),
        byline(`Line ${line}`, price),
    );

/** @param {Drafted} reply */
function finish({ isNew, warnings = [] }) {
    preview.replaceChildren(...warnings.map((warning) => note("warning", "Warning", warning)));
    const again = "Nothing new was drafted: the batch has these rows already. See it under Payments.";
    say(status, isNew ? "Drafted. Its request is under Waiting for you, or in its Safe's queue." : again);
}

/**
 * The button drafts the very bytes that were checked.
 * @param {PayrollPreview} checked @param {object} fields
 */
function showPreview({ rows, rowCount, totals, problems, problemCount, warnings }, fields) {
    const outcome = statusLine();
    const count = `${rowCount} ${rowCount === 1 ? "row" : "rows"}`;
    const title = problemCount > 0 ? "Nothing can be drafted until the file is corrected" : `${count}: ${totals}`;
    const drafting = button("Draft payroll", outcome, () => draft("payroll", fields, finish), "primary");
    const body = box(
        "stack",
        element("h3", {}, title),
        ...problems.map(({ line, message }) => note("danger", line ? `Line ${line}` : "The file", nameFields(message))),
        rest(problemCount, problems, "problems"),
        ...warnings.map((warning) => note("warning", "Warning", warning)),
        problemCount > 0 && rowCount > 0 && span("quiet", `Without a problem: ${count}, for ${totals}.`),
        rowCount > 0 && element("ul", { className: "rows", tabIndex: 0, ariaLabel: "Rows" }, ...rows.map(previewRow)),
        rest(rowCount, rows, "rows, which the totals include"),
        problemCount === 0 && box("actions", drafting),
        outcome,
    );
    preview.replaceChildren(body);
}

form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(part("check"), status, async () => {
        const [turn, fields] = [edits, await readForm()];
        const checked = await ask("payroll-check", fields);
        if (turn === edits) showPreview(checked, fields);
    });
});

// What was checked no longer stands once a field has changed.
form.addEventListener("input", () => {
    edits++;
    preview.replaceChildren();
    say(status);
});
