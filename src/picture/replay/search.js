// Backtracking and brute force, as the player shows them.

import { attackedSquares, holds } from "../page/board.js";
import { nameOf, plural } from "../page/figures.js";
import { Trace } from "./trace.js";
import { drawTree } from "./tree.js";

/** @import { Square } from "../page/board.js" */
/** @import { Data, Method } from "./data.js" */

const BACKTRACKING_CODE = [
  ["solve(row):", "start"],
  ["  for each square in the row:", ""],
  ["    if it is not safe: skip it", "AB"],
  ["    else: put a queen there", "PS"],
  ["      if that was the last queen:", ""],
  ["        record a solution", "S"],
  ["      else: solve(next free row)", "P"],
  ["      take the queen back", "T"],
];

const BRUTE_FORCE_CODE = [
  ["fill(queen):", "start"],
  ["  for each empty square:", ""],
  ["    put the queen there", "PASR"],
  ["    if that was the last queen:", ""],
  ["      if any two attack: drop it", "A"],
  ["      else: record it, if it is new", "SR"],
  ["    else: fill(next queen)", "P"],
  ["    take the queen back", "T"],
];

/** @implements {Method} */
export class Search {
  headings = { list: "Call stack", chart: "Search tree" };

  /**
   * @param {Data} data
   * @param {boolean} isBruteForce
   */
  constructor(data, isBruteForce) {
    const { steps, total } = data.traces[Number(isBruteForce)];
    this.data = data;
    this.isBruteForce = isBruteForce;
    this.steps = new Trace(steps);
    this.total = total === null ? `over ${plural(data.mostCounted, "step")}` : plural(total, "step");
    this.isCut = total !== this.steps.length;
    this.code = isBruteForce ? BRUTE_FORCE_CODE : BACKTRACKING_CODE;
    this.solutions = this.steps.solutions;
    this.freeRows = [...Array(data.n).keys()].filter((row) => !data.given.some((queen) => queen[0] === row));
  }

  /**
   * The queens of the calls under way, the square of the step, and the two queens that would attack each other.
   * @param {number} step
   */
  moment(step) {
    const action = this.steps.action(step);
    const stack = this.steps.calls(step).map((call) => this.steps.square(call));
    const here = step === 0 ? [] : [this.steps.square(step)];
    const queens = [...this.data.given, ...stack, ...here];
    const attack =
      action === "A"
        ? this.steps
            .numbers(step)
            .slice(2)
            .map((queen) => queens[queen])
        : [];
    return { action, stack, here, attack };
  }

  /** @param {number} step */
  scene(step) {
    const { action, stack, here, attack } = this.moment(step);
    const isWon = action === "S" || action === "R";
    return {
      ...this.data,
      queens: isWon || action === "A" ? [...stack, ...here] : stack,
      ghosts: action === "T" ? here : [],
      shaded: isWon ? [] : attackedSquares(this.data.n, [...this.data.given, ...stack]),
      attacks: action === "A" ? [attack] : [],
      cursor: here,
      isWon,
    };
  }

  /**
   * A board's last queen is put down and taken back in one step. It counts as taken back once it is out of sight.
   * @param {number} step
   */
  counters(step) {
    const { called, returned, found, leaves, length } = this.steps;
    const lastQueens = this.isBruteForce ? leaves : found;
    return {
      "Squares tried": step - returned[step],
      "Queens placed": called[step] + lastQueens[step],
      "Taken back": returned[step] + lastQueens[step === length ? step : Math.max(0, step - 1)],
      Solutions: found[step],
    };
  }

  /** @type {Method["list"]} */
  list(step) {
    const { action, stack, here } = this.moment(step);
    const { given, base } = this.data;
    return [...stack, action === "P" ? undefined : here[0]].map((at, depth) => [
      this.isBruteForce ? `fill(queen ${given.length + depth + 1})` : `solve(row ${this.freeRows[depth] + base})`,
      at ? ` at ${nameOf(at, base)}` : "",
      depth === stack.length,
    ]);
  }

  /** @type {Method["drawChart"]} */
  drawChart(canvas, step) {
    drawTree(canvas, this.steps, step, this.freeRows.length);
  }

  /** @param {number} step */
  sentence(step) {
    const ending = this.isCut
      ? " The replay ends here, but the search would go on."
      : ` The search is over, with ${plural(this.solutions.length, "solution")}.`;
    return (step === 0 ? this.opening() : this.account(step)) + (step === this.steps.length ? ending : "");
  }

  opening() {
    const [rule, aboutGiven] = this.isBruteForce
      ? ["Put the queens on any squares, and only then look for attacks.", " Given queens stay where they are."]
      : [
          "Fill the rows one by one, and never put a queen where it is attacked.",
          " Given queens stay, so their rows are skipped.",
        ];
    return rule + (this.data.given.length > 0 ? aboutGiven : "");
  }

  /** @param {number} step */
  account(step) {
    const {
      action,
      here: [square],
      attack,
    } = this.moment(step);
    const { given, base } = this.data;
    const here = nameOf(square, base);
    const queenOn = (/** @type {Square} */ queen) => `${holds(given, queen) ? "given " : ""}queen on ${nameOf(queen, base)}`;
    const line = () => ["row", "column"].find((_, axis) => attack[0][axis] === attack[1][axis]) ?? "diagonal";
    const nextRow = this.freeRows[this.freeRows.indexOf(square[0]) + 1];
    const skipped = nextRow - square[0] - 1;
    const past = skipped > 0 ? `, past the ${skipped === 1 ? "row with a given queen" : "rows with given queens"}` : "";
    /** @type {Record<string, () => string>} */
    const sentences = this.isBruteForce
      ? {
          P: () => `Put a queen on ${here}, without looking for attacks.`,
          A: () =>
            `The board is full, but the ${queenOn(attack[0])} and the ${queenOn(attack[1])} share a ${line()}, so drop it.`,
          R: () => `With the last queen on ${here}, this is a solution that was already found in another order.`,
          T: () => `The next queen has been on every square, so take back the queen on ${here}.`,
        }
      : {
          P: () => `${here} is safe, so put a queen there and go on to row ${nextRow + base}${past}.`,
          A: () => `The ${queenOn(attack[0])} attacks ${here} along a ${line()}, so skip it.`,
          B: () => `${here} is blocked, so skip it.`,
          T: () => `Row ${nextRow + base} has no square left to try, so take back the queen on ${here}.`,
        };
    return action === "S"
      ? `With the last queen on ${here}, none attacks another: that is solution ${this.steps.found[step]}.`
      : sentences[action]();
  }
}
