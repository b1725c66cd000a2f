// Takes the signer's answer from the camera, a file or pasted text.

import { act, ask, changes, Failure } from "./bridge.js";
import { attempt, find, part, say, sayFailure } from "./dom.js";

const PAUSE_MILLISECONDS = 40;
const STRAY_CODES = ["wrong-kind", "malformed", "already-sent"];

const status = part("answer-status");
const scanButton = part("scan");
const video = find("camera", HTMLVideoElement);
const file = find("file", HTMLInputElement);
const pasted = find("pasted", HTMLTextAreaElement);

/** @param {Blob} content */
async function offer(content) {
    /** @type {{sent: number, signed: number, safeTransactions?: number}} */
    const { sent, safeTransactions } = await act("answer", content);
    if (sent > 0) changes.dispatchEvent(new Event("sent"));
    const stored = safeTransactions ? "in the Safe's queue" : "for whoever asked";
    say(status, sent > 0 ? "Checked and sent. Follow it under Payments." : `Checked and stored ${stored}.`);
}

/** @returns {Promise<string[]>} The codes in view, read by the bridge. */
async function look() {
    const canvas = Object.assign(document.createElement("canvas"), {
        width: video.videoWidth,
        height: video.videoHeight,
    });
    canvas.getContext("2d")?.drawImage(video, 0, 0);
    const picture = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.8));
    return picture ? (await ask("scan", picture)).codes : [];
}

/**
 * Whether the codes so far made a whole answer. A stray code does not end the scan.
 * @param {Set<string>} codes
 */
async function offerCodes(codes) {
    try {
        await offer(new Blob([[...codes].join("\n")]));
        return true;
    } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (error.code === "incomplete") say(status, `Hold steady: ${/\d+ of \d+/.exec(error.message)} frames.`);
        else if (STRAY_CODES.includes(error.code)) sayFailure(status, error);
        else throw error;
        return false;
    }
}

/** @param {MediaStream} stream */
async function scan(stream) {
    /** @type {Set<string>} */
    const frames = new Set();
    while (stream.active) {
        const fresh = (await look()).filter((code) => /^ur:/i.test(code) && !frames.has(code));
        for (const code of fresh) frames.add(code);
        if (stream.active && fresh.length > 0 && (await offerCodes(frames))) return;
        await new Promise((resume) => setTimeout(resume, PAUSE_MILLISECONDS));
    }
}

async function useCamera() {
    const stream = await navigator.mediaDevices.getUserMedia({ video: { width: 1280 } }).catch((error) => {
        throw new Error(`The camera cannot be used (${error.message}). Allow it, or give the answer as a file.`);
    });
    Object.assign(video, { srcObject: stream, hidden: false });
    scanButton.textContent = "Stop camera";
    say(status, "Show the signer's code to the camera.");
    video
        .play()
        .then(() => scan(stream))
        .catch((error) => sayFailure(status, error))
        .finally(() => video.srcObject === stream && stopCamera());
}

export function stopCamera() {
    if (!(video.srcObject instanceof MediaStream)) return;
    for (const track of video.srcObject.getTracks()) track.stop();
    Object.assign(video, { srcObject: null, hidden: true });
    scanButton.textContent = "Scan with camera";
}

scanButton.addEventListener("click", () =>
    attempt(scanButton, status, async () => (video.srcObject ? stopCamera() : useCamera())),
);

part("choose").addEventListener("click", () => file.click());

file.addEventListener("change", async () => {
    const chosen = file.files?.[0];
    if (chosen) await attempt(part("choose"), status, () => offer(chosen));
    file.value = "";
});

part("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(part("paste"), status, async () => {
        await offer(new Blob([pasted.value]));
        pasted.value = "";
    });
});
