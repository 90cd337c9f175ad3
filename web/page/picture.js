// What each square of a position shows, and the same in words.

import { allSquares, attackedSquares, attackingPairs, holds } from "../../src/picture/page/board.js";
import { nameOf, plural } from "../../src/picture/page/figures.js";

/** @import { Square } from "../../src/picture/page/board.js" */
/** @import { Position } from "./position.js" */

/**
 * @param {Position & {base: number}} position
 * @param {object} shown
 * @param {number[][]} [shown.through] For each square, the solutions that go through it.
 * @param {boolean} shown.isShaded
 * @param {boolean} shown.hasSolution
 * @param {Square[]} [shown.ghosts] A hint's queens, which take the place of numbers.
 */
export function pictureOf(position, { through, isShaded, hasSolution, ghosts = [] }) {
  const { n, given, queens, blocked, base } = position;
  const standing = [...given, ...queens];
  const [attacked, attacks] = [attackedSquares(n, standing), attackingPairs(standing)];
  // Where a square is in two lists, the later one describes it.
  const lists = Object.entries({ attacked, blocked, queen: queens, "given queen": given });
  const states = new Map(lists.flatMap(([state, squares]) => squares.map((square) => [String(square), state])));
  const inConflict = new Set(attacks.flat().map(String));

  const free = allSquares(n).filter((square) => !states.has(String(square)) && !holds(ghosts, square));
  const counted = through ? free.map((square) => ({ square, value: through[square[0]][square[1]] })) : [];
  const most = Math.max(1, ...counted.map(({ value }) => value));
  const numbers = counted.map((number) => ({ ...number, strength: number.value / most }));
  const isWon = hasSolution && standing.length === n;

  /** @param {Square} square */
  function describe(square) {
    const state =
      states.get(String(square)) ?? (through ? `free, in ${plural(through[square[0]][square[1]], "solution")}` : "free");
    return `${nameOf(square, base)}: ${state}${inConflict.has(String(square)) ? ", in conflict" : ""}`;
  }
  return { scene: { ...position, attacks, numbers, isWon, shaded: isShaded && !isWon ? attacked : [] }, describe };
}
