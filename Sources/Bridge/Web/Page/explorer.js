// Links to a chain's block explorer. Nothing is fetched from one until the person follows a link.

import { element, span } from "./dom.js";

/** @type {Record<number, string | undefined>} A dead chain has none, since its domain can pass to anyone. */
const EXPLORERS = {
    1: "etherscan.io",
    10: "optimistic.etherscan.io",
    56: "bscscan.com",
    61: "etc.blockscout.com",
    100: "gnosisscan.io",
    137: "polygonscan.com",
    8453: "basescan.org",
    42161: "arbiscan.io",
    43114: "snowtrace.io",
    560048: "hoodi.etherscan.io",
    11155111: "sepolia.etherscan.io",
};

/**
 * A transaction's hash, which is a link where the chain has an explorer.
 * @param {number} chainId @param {string | undefined} hash
 */
export function transactionLink(chainId, hash) {
    const host = EXPLORERS[chainId];
    if (!host || !hash) return span("hex quiet", hash);
    const link = { href: `https://${host}/tx/${hash}`, target: "_blank", rel: "noreferrer", title: `Open on ${host}` };
    return element("a", { className: "hex quiet", ...link }, hash);
}
