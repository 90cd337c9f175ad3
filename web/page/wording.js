// The library's phrases and numbers, as the page shows them.

import { powerOfTen } from "../../src/picture/page/figures.js";

/** @param {string} phrase */
export function asSentence(phrase) {
  // The size of the board is n, and never N.
  return phrase && `${phrase.replace(/^(?!n\b)./, (first) => first.toUpperCase())}${/[.`]$/.test(phrase) ? "" : "."}`;
}

/**
 * Every digit of a count, which may be too large for a number.
 * @param {string} count
 */
export function exactly(count) {
  return BigInt(count).toLocaleString("en");
}

/** @param {number} estimate */
export function roughly(estimate) {
  return `about ${estimate < 1e15 ? estimate.toLocaleString("en", { notation: "compact", compactDisplay: "long", maximumSignificantDigits: 2 }) : powerOfTen(estimate)}`;
}
