// Min-conflicts, as the player shows it.

import { allSquares, attackingPairs, holds, isSame, sharesALine } from "../page/board.js";
import { nameOf, plural } from "../page/figures.js";
import { blankCanvas, dot } from "./canvas.js";
import { Steps } from "./data.js";

/** @import { Square } from "../page/board.js" */
/** @import { Data, Method } from "./data.js" */

/**
 * The letters stand for Put, Choose, Move, Restart, Solved and Give up.
 * @implements {Method}
 */
export class MinConflicts {
  headings = { list: "In conflict", chart: "Attacking pairs, step by step" };
  isCut = false;
  code = [
    ["put a queen anywhere in each row", "startP"],
    ["while some queen is attacked:", ""],
    ["  pick one of those at random", "C"],
    ["  count the attackers along its row", "C"],
    ["  move it to where they are fewest", "M"],
    ["  if it is stuck: start again", "R"],
    ["  if stuck too often: give up", "G"],
    ["record the solution", "S"],
  ];

  /** @param {Data} data */
  constructor(data) {
    this.data = data;
    this.steps = new Steps(data.repairs);
    this.total = plural(this.steps.length, "step");
    this.solutions = this.steps.action(this.steps.length) === "S" ? [this.steps.length] : [];
    /** The state after each step. */
    this.states = [{ queens: /** @type {Square[]} */ ([]), pairs: 0, moves: 0, restarts: 0 }];
    for (let step = 1; step <= this.steps.length; step++) {
      const [before, action, square] = [this.states[step - 1], this.steps.action(step), this.steps.square(step)];
      let { queens, pairs } = action === "R" ? this.states[0] : before;
      if ("PM".includes(action)) {
        const left = queens.find(([row]) => row === square[0]);
        pairs += this.attackers(step - 1, square) - (left ? this.attackers(step - 1, left) : 0);
        queens = [...queens.filter((queen) => queen !== left), square];
      }
      this.states.push({
        queens,
        pairs,
        moves: before.moves + Number(action === "M"),
        restarts: before.restarts + Number(action === "R"),
      });
    }
  }

  /**
   * How many queens of other rows attack a square.
   * @param {number} step
   * @param {Square} square
   */
  attackers(step, square) {
    return [...this.data.given, ...this.states[step].queens].filter(
      (queen) => queen[0] !== square[0] && sharesALine(queen, square),
    ).length;
  }

  /** @param {number} step */
  scene(step) {
    const { n, given, blocked } = this.data;
    const [action, { queens }] = [this.steps.action(step), this.states[step]];
    const cursor = /[PCM]/.test(action) ? [this.steps.square(step)] : [];
    const lit = /[CM]/.test(action) ? allSquares(n).filter(([row]) => row === cursor[0][0]) : [];
    const open = lit.filter((square) => !holds(blocked, square));
    const fewest = Math.min(...open.map((square) => this.attackers(step, square)));
    const numbers = open
      .filter((square) => !isSame(square, cursor[0]))
      .map((square) => ({
        square,
        value: this.attackers(step, square),
        strength: Number(this.attackers(step, square) === fewest),
      }));
    return { ...this.data, queens, cursor, lit, numbers, attacks: attackingPairs([...given, ...queens]), isWon: action === "S" };
  }

  /** @param {number} step */
  counters(step) {
    const { pairs, moves, restarts } = this.states[step];
    return { "Attacking pairs": pairs, Moves: moves, Restarts: restarts, Solutions: Number(this.steps.action(step) === "S") };
  }

  /** @type {Method["list"]} */
  list(step) {
    const attacked = this.states[step].queens
      .filter((queen) => this.attackers(step, queen) > 0)
      .sort(([row], [other]) => row - other);
    return attacked.map((queen) => [
      nameOf(queen, this.data.base),
      ` has ${plural(this.attackers(step, queen), "attacker")}`,
      this.steps.action(step) === "C" && isSame(queen, this.steps.square(step)),
    ]);
  }

  /** @type {Method["drawChart"]} */
  drawChart(canvas, step) {
    const { width, height, stroke, fill, write } = blankCanvas(canvas);
    const [left, margin, most] = [34, 10, Math.max(1, ...this.states.map(({ pairs }) => pairs))];
    const y = (/** @type {number} */ pairs) => height - margin - (pairs * (height - 2 * margin)) / most;
    const points = this.states
      .slice(0, step + 1)
      .map(({ pairs }, at) => [left + (at * (width - left - margin)) / this.steps.length, y(pairs)]);
    for (const pairs of [0, most]) {
      stroke(new Path2D(`M${left} ${y(pairs)}H${width - margin}`), "rule", 1);
      write(String(pairs), left - 8, y(pairs));
    }
    stroke(new Path2D(`M${points.join(" ")}`), "red", 2);
    fill(dot(points[step], 4.5), this.steps.action(step) === "S" ? "green" : "accent");
  }

  /** @param {number} step */
  sentence(step) {
    const { given, base } = this.data;
    if (step === 0)
      return `Start with a queen in every row, attacks and all, and then repair the board.${given.length > 0 ? " Given queens never move." : ""}`;
    const [square, { moves }] = [this.steps.square(step), this.states[step]];
    const [here, attackers] = [nameOf(square, base), plural(this.attackers(step, square), "attacker")];
    const stays = holds(this.states[step - 1].queens, square);
    /** @type {Record<string, string>} */
    const sentences = {
      P: `Put the queen of row ${square[0] + base} on a random square: ${here}.`,
      C: `Pick the queen on ${here}, which has ${attackers}. Each other square of its row shows how many it would have there.`,
      M: stays
        ? `No square of its row has fewer than ${attackers}, and it stays on ${here}.`
        : `Move it to ${here}, with ${attackers}. No square of its row has fewer.`,
      R: "It is stuck: from that board, the moves lead nowhere or only in circles. Start again.",
      S: `No queen is attacked: that is a solution, after ${plural(moves, "move")}. Min-conflicts stops at its first.`,
      G:
        step === 1
          ? "A row has only blocked squares, so there is no way to start."
          : "Give up. Unlike backtracking, min-conflicts can never show that there is no solution.",
    };
    return sentences[this.steps.action(step)];
  }
}
