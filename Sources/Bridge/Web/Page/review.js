// A request's review, as the watcher foresees it.

import { box, button, element, span, statusLine, withHex } from "./dom.js";

/** @param {Finding} finding */
const findingNote = ({ severity, code, message }) =>
    box(`finding ${severity}`, element("strong", {}, `${severity}: ${code}`), span("", ...withHex(message)));

/** @param {Review} review */
export function reviewBody({ findings, lines }) {
    const rows = lines.flatMap(({ label, value }) => [element("dt", {}, label), element("dd", {}, ...withHex(value))]);
    return box("review", ...findings.map(findingNote), element("dl", {}, ...rows));
}

/** @param {string} source @param {string} summary */
export const heading = (source, summary) => [span("source", source), element("h3", {}, ...withHex(summary))];

/**
 * Each danger needs its own tick. Only those that are shown here are allowed.
 * @param {string} source @param {Review} review
 * @param {(codes: string[]) => Promise<unknown>} accept @param {() => Promise<unknown>} reject
 */
export function consentForm(source, review, accept, reject) {
    const codes = [...new Set(review.findings.filter(({ severity }) => severity === "danger").map(({ code }) => code))];
    const ticks = codes.map(() => element("input", { type: "checkbox" }));
    const status = statusLine();
    const draft = async () => {
        if (!ticks.every((tick) => tick.checked)) throw new Error("Tick each danger to accept it.");
        await accept(codes);
    };
    return box(
        "consent",
        element("div", {}, ...heading(source, review.summary)),
        reviewBody(review),
        ...codes.map((code, index) => element("label", { className: "tick" }, ticks[index], `I accept ${code}`)),
        box("actions", button("Reject", status, reject, "primary"), button("Draft anyway", status, draft)),
        status,
    );
}
