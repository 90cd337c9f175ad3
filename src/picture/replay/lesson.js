// The table that sets the steps of backtracking and of brute force side by side.

import { byId, element } from "../page/dom.js";
import { duration, figure } from "../page/figures.js";

/** @import { Data } from "./data.js" */

const STEPS_IN_A_SECOND = 25e6;

/** @param {Data} data */
export function showLesson({ compared }) {
  const most = Math.max(...compared.flat());
  const row = (/** @type {number[]} */ [n, backtracking, bruteForce]) => {
    const steps = [backtracking, bruteForce].map((total) => {
      const cell = element("td", figure(total), "steps");
      cell.style.setProperty("--bar", `${(100 * Math.log(total)) / Math.log(most)}%`);
      return cell;
    });
    return element("tr", [element("th", String(n)), ...steps, element("td", duration(bruteForce / STEPS_IN_A_SECOND), "time")]);
  };
  byId("compared").replaceChildren(...compared.map(row));
}
