// The page's address holds the part that is shown and what it shows, as in `#play?queens=0,1+1,3&n=4`.

import { byId } from "../../src/picture/page/dom.js";
import { asSentence } from "./wording.js";

export const LARGEST_N = 32;
/** A board of the largest size with every square blocked takes 6,000. */
const LONGEST_LINK = 20_000;

/**
 * @typedef {object} Part
 * @property {string[]} settings The names that its link may have.
 * @property {(settings: URLSearchParams) => void} open It throws if they are damaged.
 * @property {() => void} [close]
 */

/** The pieces that each part's link is made of. */
const PIECES = { play: ["position"], replay: ["method", "position"], solutions: ["list"], grade: [] };
/** @type {Record<string, string>} */
const pieces = {};

/** The number of the first row and column. */
export const firstNumber = () => Number(byId("one-based").checked);

/** @param {keyof typeof PIECES} part */
export function linkTo(part) {
  const query = [firstNumber() === 1 ? "from=1" : "", ...PIECES[part].map((piece) => pieces[piece])].filter(Boolean).join("&");
  return `#${part}${query && "?"}${query}`;
}

/**
 * Changes some pieces of the links, in the tabs and in the address.
 * @param {Record<string, string>} changed
 */
export function setLinks(changed) {
  Object.assign(pieces, changed);
  for (const part of /** @type {(keyof typeof PIECES)[]} */ (Object.keys(PIECES))) {
    byId(`tab-${part}`).setAttribute("href", linkTo(part));
    if (!byId(`part-${part}`).hidden && location.hash !== linkTo(part)) history.replaceState(null, "", linkTo(part));
  }
}

/**
 * It throws if the link is damaged.
 * @param {Record<string, Part>} parts
 */
export function readLink(parts) {
  if (location.hash.length > LONGEST_LINK) throw new Error("it is too long");
  const [name, ...query] = (location.hash.slice(1) || "play").split("?");
  const settings = new URLSearchParams(query.join("?"));
  if (!Object.hasOwn(parts, name)) throw new Error(`the page has no part called ${quoted(name)}`);
  for (const key of settings.keys()) {
    if (key !== "from" && !parts[name].settings.includes(key)) throw new Error(`${quoted(key)} is not one of its settings`);
    if (settings.getAll(key).length > 1) throw new Error(`it gives ${quoted(key)} twice`);
  }
  return { name, settings, isOneBased: isSwitchedOn(settings, "from") };
}

/**
 * @param {URLSearchParams} settings
 * @param {string} key
 */
export function isSwitchedOn(settings, key) {
  const value = settings.get(key) ?? "0";
  if (value !== "0" && value !== "1") throw new Error(`${key} must be 0 or 1, not ${quoted(value)}`);
  return value === "1";
}

/**
 * Reads the size of a board, or throws.
 * @param {string} text
 */
export function sizeFrom(text) {
  const n = /^\s*\d+\s*$/.test(text) ? Number(text) : 0;
  if (n > LARGEST_N)
    throw new Error(`this page takes n up to ${LARGEST_N}, not ${quoted(text)}; the queens command solves larger boards`);
  if (n === 0) throw new Error(`n must be a whole number from 1 to ${LARGEST_N}`);
  return n;
}

/**
 * Acts on the size in a box, or says what is wrong with it.
 * @param {HTMLInputElement} box
 * @param {(n: number) => void} action
 * @param {(message: string) => void} complain
 */
export function withSize(box, action, complain) {
  try {
    action(sizeFrom(box.value));
  } catch (error) {
    complain(asSentence(/** @type {Error} */ (error).message));
  }
}

/** @param {string} text */
export function quoted(text) {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}
