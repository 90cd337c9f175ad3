// The squares that a player can press. They lie over the drawing, and take the mouse, touch and the keyboard.

import { allSquares } from "../../src/picture/page/board.js";

/** @import { Square } from "../../src/picture/page/board.js" */
/** @typedef {"tool" | "queens" | "blocked" | "clear"} Press "tool" is whichever the player has chosen. */

/** @type {Record<string, Press>} */
const PRESSES = { enter: "tool", " ": "tool", q: "queens", b: "blocked", x: "blocked", delete: "clear", backspace: "clear" };
/** @type {Record<string, number[]>} */
const MOVES = {
  arrowup: [-1, 0],
  arrowdown: [1, 0],
  arrowleft: [0, -1],
  arrowright: [0, 1],
  home: [0, -Infinity],
  end: [0, Infinity],
};

export class Grid {
  n = 0;
  /** @type {SVGElement[]} */
  cells = [];

  /**
   * @param {HTMLElement} svg
   * @param {(square: Square, press: Press) => void} onPress
   */
  constructor(svg, onPress) {
    this.svg = svg;
    /** @type {(event: Event, press: Press) => void} */
    const press = (event, press) => {
      const square = this.squareOf(event);
      if (!square) return;
      event.preventDefault();
      this.focus(square);
      onPress(square, press);
    };
    svg.onclick = (event) => press(event, event.shiftKey ? "blocked" : "tool");
    svg.oncontextmenu = (event) => press(event, "blocked");
    svg.onkeydown = (event) => {
      const [key, square] = [event.key.toLowerCase(), this.squareOf(event)];
      if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
      if (key in PRESSES) press(event, PRESSES[key]);
      if (key in MOVES) {
        event.preventDefault();
        this.focus(square.map((line, axis) => Math.max(0, Math.min(line + MOVES[key][axis], this.n - 1))));
      }
    };
  }

  /**
   * @param {Event} event
   * @returns {Square | undefined}
   */
  squareOf({ target }) {
    const index = this.cells.indexOf(/** @type {SVGElement} */ (target));
    return index < 0 ? undefined : [Math.floor(index / this.n), index % this.n];
  }

  /**
   * The Tab key stops at one square only: the last that had the focus.
   * @param {number[]} square
   */
  focus([row, column]) {
    this.cells.forEach((cell, index) => (cell.tabIndex = index === row * this.n + column ? 0 : -1));
    this.cells[row * this.n + column].focus();
  }

  /**
   * @param {Element} drawing The board underneath.
   * @param {number} n
   * @param {(square: Square) => string} describe For tooltips and screen readers.
   */
  cover(drawing, n, describe) {
    if (n !== this.n) {
      const lines = [...Array(n).keys()];
      /** @type {(row: number, column: number) => string} */
      const cell = (row, column) =>
        `<rect role="gridcell" tabindex="${row + column === 0 ? 0 : -1}" x="${column}.04" y="${row}.04" width=".92" height=".92"><title></title></rect>`;
      this.svg.innerHTML = lines.map((row) => `<g role="row">${lines.map((column) => cell(row, column)).join("")}</g>`).join("");
      this.svg.setAttribute("viewBox", drawing.getAttribute("viewBox") ?? "");
      [this.n, this.cells] = [n, [...this.svg.querySelectorAll("rect")]];
    }
    allSquares(n).forEach((square, index) => (this.cells[index].children[0].textContent = describe(square)));
  }
}
