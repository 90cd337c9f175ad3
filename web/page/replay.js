// Replay: the textbook methods, from the position on the board.

import { byId, element, onClicks } from "../../src/picture/page/dom.js";
import { chooseMethod, loadReplay, pauseReplay } from "../../src/picture/replay/player.js";
import { Job } from "./job.js";
import { quoted, setLinks, withSize } from "./link.js";
import { linkToPosition, positionAsked, takePosition, timeline } from "./play.js";
import { POSITION_SETTINGS, emptyPosition } from "./position.js";

/** @import { Data } from "../../src/picture/replay/data.js" */
/** @import { Part } from "./link.js" */
/** @import { Position } from "./position.js" */

const METHOD_NAMES = ["backtracking", "brute-force", "min-conflicts"];

const tracer = new Job("replay-job");
/** The position that the player has, so that coming back to it keeps the step. */
let replayed = "";
let repairSeed = 0;

/** @type {Part} */
export const replayPart = {
  settings: ["method", ...POSITION_SETTINGS],
  open(settings) {
    const name = settings.get("method") ?? METHOD_NAMES[0];
    if (!METHOD_NAMES.includes(name)) throw new Error(`${quoted(name)} is none of the methods: ${METHOD_NAMES.join(", ")}`);
    takePosition(settings);
    chooseMethod(METHOD_NAMES.indexOf(name));
    byId("replay-size").value = String(timeline.now.n);
    if (replayed === JSON.stringify(positionAsked())) return;
    byId("player").hidden = true;
    traceSteps();
  },
  close() {
    tracer.stop();
    pauseReplay();
  },
};

function traceSteps() {
  replayed = "";
  byId("without-mine").hidden = true;
  tracer.run({
    doing: "Recording the steps",
    request: { job: "replay", position: positionAsked(), seed: repairSeed },
    done(/** @type {Data} */ data) {
      replayed = JSON.stringify(positionAsked());
      byId("player").hidden = false;
      loadReplay(data);
    },
    failed() {
      byId("player").hidden = true;
      byId("without-mine").hidden = timeline.now.queens.length === 0;
    },
  });
}

/** @param {Position} position */
function replayInstead(position) {
  timeline.add(position);
  linkToPosition();
  traceSteps();
}

// Only this page has the library at hand, so the player that it shares lacks these controls.
byId("method-2").after(...byId("player-extras").children);
byId("player").addEventListener("methodchange", (event) => {
  const { detail: chosen } = /** @type {CustomEvent<number>} */ (event);
  setLinks({ method: chosen > 0 ? `method=${METHOD_NAMES[chosen]}` : "" });
});
byId("replay-size").onchange = () =>
  withSize(
    byId("replay-size"),
    (n) => replayInstead(emptyPosition(n)),
    (message) => byId("replay-job").replaceChildren(element("span", message, "problem")),
  );
onClicks({
  "new-run"() {
    repairSeed++;
    traceSteps();
  },
  "without-mine": () => replayInstead({ ...timeline.now, queens: [] }),
});
