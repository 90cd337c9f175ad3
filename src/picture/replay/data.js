// What the player is given, and what it asks of a method.

/** @import { Scene, Square } from "../page/board.js" */

/**
 * @typedef {object} Data As `Replay::json` writes it.
 * @property {number} n
 * @property {number} base The number of the first row and column.
 * @property {Square[]} given
 * @property {Square[]} blocked
 * @property {number} mostCounted A total above this may be unknown.
 * @property {[n: number, backtracking: number, bruteForce: number][]} compared
 * @property {{steps: string, total: number | null}[]} traces Backtracking, then brute force.
 * @property {string} repairs The steps of min-conflicts.
 *
 * @typedef {object} Method
 * @property {Steps} steps
 * @property {string} total How many steps the whole run takes, in words.
 * @property {boolean} isCut Whether it goes on after the last step here.
 * @property {string[][]} code Each line, and the letters of the steps that light it.
 * @property {number[]} solutions The steps that find one.
 * @property {{list: string, chart: string}} headings
 * @property {(step: number) => Scene} scene
 * @property {(step: number) => string} sentence
 * @property {(step: number) => Record<string, number>} counters
 * @property {(step: number) => [text: string, aside: string, isLit: boolean][]} list
 * @property {(canvas: HTMLCanvasElement, step: number) => void} drawChart
 */

const STEP_LENGTH = 5;

/** Steps are numbered from 1, and step 0 is the start. Each has a letter, a square and two more numbers. */
export class Steps {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
    this.length = text.length / STEP_LENGTH;
  }

  /** @param {number} step */
  action(step) {
    return step === 0 ? "" : this.text[(step - 1) * STEP_LENGTH];
  }

  /** @param {number} step */
  numbers(step) {
    return [1, 2, 3, 4].map((at) => parseInt(this.text[(step - 1) * STEP_LENGTH + at], 36));
  }

  /**
   * @param {number} step
   * @returns {Square}
   */
  square(step) {
    const [row, column] = this.numbers(step);
    return [row, column];
  }
}
