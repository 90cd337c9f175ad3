// A board as SVG, in units of a square. The markup is made of numbers only.

import { element } from "./dom.js";

/**
 * @typedef {[row: number, column: number]} Square
 *
 * @typedef {object} Scene
 * @property {number} n
 * @property {number} [base] The number of the first row and column.
 * @property {Square[]} [given]
 * @property {Square[]} [queens]
 * @property {Square[]} [blocked]
 * @property {Square[]} [shaded]
 * @property {Square[]} [lit] A row or column that is being talked about.
 * @property {Square[]} [cursor]
 * @property {Square[]} [ghosts] Queens that have left, or are only thought about.
 * @property {Square[][]} [attacks] Pairs of queens.
 * @property {{square: Square, value: number, strength: number}[]} [numbers] A strength from 0 to 1 tints the square.
 * @property {boolean} [isWon]
 */

/** More lines of attack than this would only paint the board red. */
const MOST_LINES = 500;

/**
 * @param {Square} square
 * @param {Square} other
 */
export function isSame(square, other) {
  return square[0] === other[0] && square[1] === other[1];
}

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
export function holds(squares, square) {
  return squares.some((other) => isSame(square, other));
}

/**
 * @param {Square} queen
 * @param {Square} square
 */
export function sharesALine([row, column], [otherRow, otherColumn]) {
  const [down, across] = [Math.abs(row - otherRow), Math.abs(column - otherColumn)];
  return down === 0 || across === 0 || down === across;
}

/**
 * @param {number} n
 * @returns {Square[]}
 */
export function allSquares(n) {
  return Array.from({ length: n * n }, (_, index) => [Math.floor(index / n), index % n]);
}

/**
 * The empty squares that the `queens` attack.
 * @param {number} n
 * @param {Square[]} queens
 */
export function attackedSquares(n, queens) {
  return allSquares(n).filter((square) => queens.some((queen) => sharesALine(queen, square)) && !holds(queens, square));
}

/** @param {Square[]} queens */
export function attackingPairs(queens) {
  return queens.flatMap((queen, index) =>
    queens.slice(0, index).flatMap((other) => (sharesALine(queen, other) ? [[other, queen]] : [])),
  );
}

/**
 * @param {string} className
 * @param {Square[]} squares
 * @param {(row: number, column: number) => string} shape
 */
function shapes(className, squares, shape = (row, column) => `M${column} ${row}h1v1h-1z`) {
  return squares.length === 0
    ? ""
    : `<path class="${className}" d="${squares.map(([row, column]) => shape(row, column)).join("")}"/>`;
}

/**
 * @param {string} className
 * @param {Square} square
 */
function piece(className, [row, column], size = 1) {
  const inset = (1 - size) / 2;
  return `<use href="#queen" class="${className}" transform="translate(${column + inset} ${row + 0.85 * inset})scale(${size})"/>`;
}

/**
 * Browsers misplace text whose font is smaller than a pixel, so it is written large and then shrunk.
 * @param {string} className
 * @param {number[]} centre
 * @param {number} size
 * @param {string | number} text
 */
function writing(className, [x, y], size, text) {
  return `<text class="${className}" transform="translate(${x} ${y + 0.36 * size})scale(${size / 20})" font-size="20">${text}</text>`;
}

/** @param {NonNullable<Scene["numbers"]>[number]} number */
function numeral({ square: [row, column], value, strength }) {
  const text = value < 10_000 ? String(value) : value.toLocaleString("en", { notation: "compact" });
  const tint = `<rect x="${column}.08" y="${row}.08" width=".84" height=".84" rx=".18" fill="hsl(143 52% ${Math.round(96 - 38 * strength)}%)"/>`;
  return (
    (strength > 0 ? tint : "") +
    writing(strength > 0 ? "numeral strong" : "numeral", [column + 0.5, row + 0.5], text.length > 3 ? 0.27 : 0.34, text)
  );
}

/** @param {Scene} scene */
function drawing({
  n,
  given = [],
  queens = [],
  blocked = [],
  shaded = [],
  lit = [],
  cursor = [],
  ghosts = [],
  attacks = [],
  numbers = [],
  isWon,
}) {
  const rows = Array.from({ length: n }, (_, row) => `M${1 - (row % 2)} ${row}.5H${n}`);
  const inConflict = new Set(attacks.flat().map(String));
  /** @type {(square: Square, isGiven: boolean) => string} */
  const queen = (square, isGiven) =>
    inConflict.has(String(square))
      ? `<circle class="disc" cx="${square[1]}.5" cy="${square[0]}.5" r="${isGiven ? 0.39 : 0.44}"/>${piece("on-colour", square, isGiven ? 0.64 : 0.72)}`
      : piece(isGiven ? "on-colour" : isWon ? "winner" : "queen", square, isGiven ? 0.84 : 1);
  return [
    `<rect class="light" width="${n}" height="${n}"/><path class="dark" d="${rows.join("")}"/>`,
    shapes("shaded", shaded),
    shapes("shaded-dots", shaded, (row, column) => `M${column}.5 ${row}.5h0`),
    shapes("lit-line", lit),
    shapes("blocked", blocked),
    shapes("crosses", blocked, (row, column) => `M${column}.35 ${row}.35l.3 .3m0-.3l-.3 .3`),
    shapes("given", given),
    `<path class="attack" d="${attacks
      .slice(0, MOST_LINES)
      .map((pair) => `M${pair.map(([row, column]) => `${column}.5 ${row}.5`).join(" ")}`)
      .join("")}"/>`,
    ...numbers.map(numeral),
    ...ghosts.map((square) => piece("ghost", square)),
    ...given.map((square) => queen(square, true)),
    ...queens.map((square) => queen(square, false)),
    shapes(isWon ? "cursor won" : "cursor", cursor, (row, column) => `M${column}.04 ${row}.04h.92v.92h-.92z`),
  ].join("");
}

/**
 * A small board without labels, for a button or a key that has its own words.
 * @param {Scene} scene
 */
export function thumbnail(scene) {
  const holder = element("span", "", "thumbnail");
  holder.innerHTML = `<svg viewBox="0 0 ${scene.n} ${scene.n}" aria-hidden="true">${drawing(scene)}</svg>`;
  return holder;
}

/**
 * @param {Element} svg
 * @param {Scene} scene
 */
export function drawBoard(svg, scene) {
  const { n, base = 0 } = scene;
  const size = n / Math.max(32, 1.7 * n);
  const edge = 1.6 * size;
  const labels = Array.from({ length: n }, (_, line) => {
    const [along, out] = [line + 0.5, -edge / 2];
    return writing("label", [along, out], size, line + base) + writing("label", [out, along], size, line + base);
  });
  svg.setAttribute("viewBox", `${-edge} ${-edge} ${n + edge} ${n + edge}`);
  svg.innerHTML = labels.join("") + drawing(scene);
}

/**
 * Says what the marks on a board mean. Given queens and blocked squares are named only if it has some.
 * @param {HTMLElement} list
 * @param {{given: Square[], blocked: Square[]}} board
 */
export function drawKey(list, { given, blocked }) {
  /** @type {Square[]} */
  const one = [[0, 0]];
  /** @type {[string, Partial<Scene> | false][]} */
  const entries = [
    ["queen", { queens: one }],
    ["given queen", given.length > 0 && { given: one }],
    ["in conflict", { queens: one, attacks: [one] }],
    ["attacked", { shaded: one }],
    ["blocked", blocked.length > 0 && { blocked: one }],
  ];
  list.replaceChildren(
    ...entries.flatMap(([name, marks]) => (marks ? [element("li", [thumbnail({ n: 1, ...marks }), name])] : [])),
  );
}
