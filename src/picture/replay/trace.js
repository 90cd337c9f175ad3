// The steps of a search, indexed so that any moment can be shown at once.

import { Steps } from "./data.js";

/** The letters stand for Place, Take back, Attack, Blocked, Solution and Repeat. Step 0 is the root of the tree. */
export class Trace extends Steps {
  /** @param {string} text */
  constructor(text) {
    super(text);
    const perStep = () => new Uint32Array(this.length + 1);
    /** The step that made the call in which each step happens. */
    this.caller = perStep();
    /** The step at which each call returns. */
    this.end = perStep().fill(this.length);
    /** These four count up to each step. */
    this.called = perStep();
    this.returned = perStep();
    this.found = perStep();
    this.leaves = perStep();
    /** @type {number[]} */
    this.solutions = [];
    for (let step = 1, call = 0; step <= this.length; step++) {
      const action = this.action(step);
      if (action === "T") {
        this.end[call] = step;
        call = this.caller[call];
      }
      this.caller[step] = call;
      if (action === "P") call = step;
      if (action === "S") this.solutions.push(step);
      this.called[step] = this.called[step - 1] + Number(action === "P");
      this.returned[step] = this.returned[step - 1] + Number(action === "T");
      this.found[step] = this.solutions.length;
      this.leaves[step] = step - this.called[step] - this.returned[step];
    }
  }

  /**
   * The steps that placed the queens now on the board.
   * @param {number} step
   */
  calls(step) {
    const calls = [];
    for (let call = this.action(step) === "P" ? step : this.caller[step]; call > 0; call = this.caller[call]) {
      calls.unshift(call);
    }
    return calls;
  }
}
