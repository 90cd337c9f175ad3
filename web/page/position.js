// What stands on the board, what stood there before, and how a link says it.

import { isSame } from "../../src/picture/page/board.js";
import { quoted, sizeFrom } from "./link.js";

/** @import { Square } from "../../src/picture/page/board.js" */

/**
 * No square is in two of the lists.
 * @typedef {object} Position
 * @property {number} n
 * @property {Square[]} given A puzzle's queens, which the player cannot move.
 * @property {Square[]} queens
 * @property {Square[]} blocked
 */

const KINDS = /** @type {const} */ (["given", "queens", "blocked"]);
export const POSITION_SETTINGS = [...KINDS, "n"];

/**
 * @param {number} n
 * @returns {Position}
 */
export function emptyPosition(n) {
  return { n, given: [], queens: [], blocked: [] };
}

/**
 * Puts queens or blocks on squares, or with no `kind` clears them.
 * @param {Position} position
 * @param {Square[]} squares
 * @param {"queens" | "blocked"} [kind]
 * @returns {Position}
 */
export function withSquares(position, squares, kind) {
  const others = (/** @type {Square[]} */ all) => all.filter((other) => !squares.some((square) => isSame(square, other)));
  const cleared = { ...position, queens: others(position.queens), blocked: others(position.blocked) };
  return kind ? { ...cleared, [kind]: [...cleared[kind], ...squares] } : cleared;
}

/**
 * n comes last, so that a link that was cut short lacks it, and is not taken for another position.
 * @param {Position} position
 */
export function queryOf(position) {
  const lists = KINDS.filter((kind) => position[kind].length > 0).map((kind) => `${kind}=${position[kind].join("+")}&`);
  return `${lists.join("")}n=${position.n}`;
}

/**
 * It throws if the link is damaged.
 * @param {URLSearchParams} settings
 */
export function positionFrom(settings) {
  if (!settings.has("n")) throw new Error("it does not give n, so it may have been cut short");
  const position = emptyPosition(sizeFrom(settings.get("n") ?? ""));
  const seen = new Set();
  for (const kind of KINDS) {
    for (const text of (settings.get(kind) ?? "").split(/[ +]/).filter(Boolean)) {
      const square = /** @type {Square} */ (text.split(",").map(Number));
      if (!/^\d+,\d+$/.test(text)) throw new Error(`${quoted(text)} is not a square, such as 3,4`);
      if (Math.max(...square) >= position.n) throw new Error(`${quoted(text)} is off the ${position.n} by ${position.n} board`);
      if (seen.has(String(square))) throw new Error(`it has two things on ${square}`);
      seen.add(String(square));
      position[kind].push(square);
    }
  }
  return position;
}

/** Every position so far, for undo and redo. The first is that of the link, which undoing must not lose. */
export class Timeline {
  at = 0;
  /** @type {Position[]} */
  positions = [];

  get now() {
    return this.positions[this.at] ?? emptyPosition(8);
  }

  /** @param {Position} position */
  add(position) {
    if (this.positions.length === 0) this.positions.push(position);
    if (queryOf(position) !== queryOf(this.now)) this.positions.splice(++this.at, Infinity, position);
  }

  /** @param {number} steps */
  canGo(steps) {
    return this.at + steps in this.positions;
  }

  /** @param {number} steps */
  go(steps) {
    if (this.canGo(steps)) this.at += steps;
  }
}
