// How many solutions remain from the position on the board, and how many go through each square.

import { byId, onClicks, setTexts } from "../../src/picture/page/dom.js";
import { Job } from "./job.js";
import { asSentence, exactly, roughly } from "./wording.js";

/** @import { Position } from "./position.js" */
/** @typedef {{count?: string, estimate?: number, mistake?: string, through?: number[][]}} Findings */

/** A quicker answer replaces the old words without a flicker between them. */
const MILLISECONDS_OF_OLD_WORDS = 120;

export class Survey {
  job = new Job("survey-job");
  /** @type {Findings} */
  findings = {};
  timer = 0;
  /** The position that the findings are about, as JSON. */
  subject = "";

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /** @param {Position & {base: number}} position */
  start(position) {
    // A count can take long, so it goes on while the player looks at another part.
    if (this.subject === JSON.stringify(position)) return;
    this.subject = JSON.stringify(position);
    this.findings = {};
    byId("remaining").setAttribute("aria-busy", "true");
    byId("count-exactly").hidden = true;
    const learn = (/** @type {Findings} */ findings, isFinal = true) => {
      Object.assign(this.findings, findings);
      this.tell(position, isFinal);
      this.onChange();
    };
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.tell(position, false), MILLISECONDS_OF_OLD_WORDS);
    const news = (/** @type {Findings} */ findings) => learn(findings, false);
    this.job.run({
      doing: "Counting",
      request: { job: "survey", ...position },
      news,
      done: (findings) => learn(findings),
      failed: () => this.tell(position, false),
    });
    onClicks({
      "count-exactly": () => {
        byId("count-exactly").hidden = true;
        this.job.run({
          doing: "Counting",
          request: { job: "count", ...position },
          done: (/** @type {string} */ count) => learn({ count }),
        });
      },
    });
  }

  /**
   * @param {Position} position
   * @param {boolean} isFinal
   */
  tell({ n, given, queens }, isFinal) {
    clearTimeout(this.timer);
    const { count, estimate, mistake, through } = this.findings;
    const placed = given.length + queens.length;
    const isSolved = placed === n && count === "1";
    const why = isFinal && !through && !mistake ? " The squares get their numbers once under 20 million solutions remain." : "";
    setTexts({
      remaining: isSolved ? "Solved!" : remainingInWords(count, estimate),
      placed: `${mistake ? asSentence(mistake) : `${placed} of ${n} ${n === 1 ? "queen" : "queens"} placed.`}${why}`,
    });
    byId("remaining").classList.toggle("good", isSolved);
    byId("remaining").classList.toggle("bad", count === "0");
    byId("remaining").setAttribute("aria-busy", String(!isFinal));
    byId("count-exactly").hidden = !isFinal || count !== undefined;
  }
}

/**
 * @param {string | undefined} count
 * @param {number | undefined} estimate
 */
function remainingInWords(count, estimate) {
  if (count === "0") return "No solution remains";
  if (count === "1") return "1 solution remains";
  if (count !== undefined) return `${exactly(count)} solutions remain`;
  return estimate === undefined ? "Not counted yet" : `${roughly(estimate)} solutions remain`;
}
