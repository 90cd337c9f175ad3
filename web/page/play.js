// Play: place queens, block squares, and get help.

import { drawBoard, drawKey, holds } from "../../src/picture/page/board.js";
import { byId, onClicks, onKeys, setIdle, setTexts } from "../../src/picture/page/dom.js";
import { nameOf } from "../../src/picture/page/figures.js";
import { Grid } from "./grid.js";
import { Job } from "./job.js";
import { firstNumber, setLinks, withSize } from "./link.js";
import { pictureOf } from "./picture.js";
import { POSITION_SETTINGS, Timeline, emptyPosition, positionFrom, queryOf, withSquares } from "./position.js";
import { Survey } from "./survey.js";
import { asSentence } from "./wording.js";

/** @import { Square } from "../../src/picture/page/board.js" */
/** @import { Press } from "./grid.js" */
/** @import { Part } from "./link.js" */
/** @import { Position } from "./position.js" */

/**
 * A sentence, the squares that it is about, and the move that follows from it.
 * @typedef {{text: string, lit?: Square[], cursor?: Square[], ghosts?: Square[], place?: Square[], block?: Square[]}} Advice
 */

export const timeline = new Timeline();
const [helper, survey] = [new Job("help-job"), new Survey(drawPosition)];
const grid = new Grid(byId("grid"), pressSquare);
/** The numbers would give a puzzle's answer away, so there they start switched off. */
const showsNumbers = { free: true, puzzle: false };
/** @type {Advice} */
let advice = { text: "" };

const kindOfGame = () => (timeline.now.given.length > 0 ? "puzzle" : "free");
export const positionAsked = () => ({ ...timeline.now, base: firstNumber() });

/** @type {Part} */
export const playPart = {
  settings: POSITION_SETTINGS,
  open(settings) {
    takePosition(settings);
    showPosition();
  },
  close: () => helper.stop(),
};

/** @param {URLSearchParams} settings */
export function takePosition(settings) {
  timeline.add(POSITION_SETTINGS.some((key) => settings.has(key)) ? positionFrom(settings) : timeline.now);
  linkToPosition();
}

export function linkToPosition() {
  setLinks({ position: queryOf(timeline.now) });
}

/** @param {Position} position */
function moveTo(position) {
  timeline.add(position);
  showPosition();
}

function showPosition() {
  const { n, given, queens, blocked } = timeline.now;
  helper.stop();
  survey.start(positionAsked());
  advise({ text: "" });
  drawKey(byId("play-key"), timeline.now);
  byId("size").value = String(n);
  byId("numbers").checked = showsNumbers[kindOfGame()];
  byId("leave-puzzle").hidden = given.length === 0;
  setIdle({ undo: !timeline.canGo(-1), redo: !timeline.canGo(1), clear: queens.length + blocked.length === 0 });
  linkToPosition();
}

function drawPosition() {
  // A count that goes on behind another part may be about an earlier position.
  if (byId("part-play").hidden) return;
  const { through, count } = survey.findings;
  const shown = { through: byId("numbers").checked ? through : undefined, isShaded: byId("shade").checked };
  const { scene, describe } = pictureOf(positionAsked(), { ...shown, hasSolution: count === "1", ghosts: advice.ghosts });
  drawBoard(byId("position-board"), { ...scene, ...advice });
  grid.cover(byId("position-board"), scene.n, describe);
}

/** @param {Advice} given */
function advise(given) {
  advice = given;
  setTexts({ advice: asSentence(advice.text), follow: advice.place ? "Place it" : "Block it" });
  byId("follow").hidden = !advice.place && !advice.block;
  drawPosition();
}

/**
 * @param {Square} square
 * @param {Press} press
 */
function pressSquare(square, press) {
  if (holds(timeline.now.given, square)) return advise({ text: "that queen is part of the puzzle, and stays where it is" });
  const kind = press === "tool" ? (byId("tool-block").checked ? "blocked" : "queens") : press;
  moveTo(withSquares(timeline.now, [square], kind === "clear" || holds(timeline.now[kind], square) ? undefined : kind));
}

/** @param {Partial<Advice>} followed */
function follow({ place = [], block = [] }) {
  moveTo(withSquares(withSquares(timeline.now, place, "queens"), block, "blocked"));
}

function giveHint() {
  helper.run({
    doing: "Thinking",
    request: { job: "hint", ...positionAsked() },
    done(/** @type {Advice} */ hint) {
      // A hint reasons from the board alone, so it may not yet see what the count knows.
      const isInVain = survey.findings.count === "0" && hint.cursor;
      advise(isInVain ? { ...hint, text: `no solution remains, so undo a move. Or go on, to see why: ${hint.text}` } : hint);
      if (hint.cursor && byId("grid").contains(document.activeElement)) grid.focus(hint.cursor[0]);
    },
  });
}

function finishForMe() {
  helper.run({
    doing: "Solving",
    request: { job: "finish", ...positionAsked() },
    done(/** @type {{place?: Square[], cause?: Square[]}} */ { place, cause = [] }) {
      if (place) return follow({ place });
      const own = cause.filter((square) => !holds(timeline.now.given, square));
      advise({ cursor: own, text: blameOn(own) });
    },
  });
}

/** @param {Square[]} own The player's moves that leave no solution. */
function blameOn(own) {
  if (own.length === 0) return "this board has no solution, whatever you do";
  if (own.length > 1) return `no solution has all ${own.length} of your marked moves, so take at least one back`;
  const piece = holds(timeline.now.queens, own[0]) ? "queen" : "block";
  return `no solution has your ${piece} on ${nameOf(own[0], firstNumber())}, so take it back`;
}

/** @param {(n: number) => void} action */
const withPlaySize = (action) => withSize(byId("size"), action, (text) => advise({ text }));

/** @param {number} n */
function makePuzzle(n) {
  const difficulty = byId("difficulty").value;
  advise({ text: "" });
  helper.run({
    doing: "Making a puzzle",
    request: { job: "puzzle", n, difficulty, seed: crypto.getRandomValues(new Uint32Array(1))[0] },
    done(/** @type {Square[]} */ given) {
      moveTo({ ...emptyPosition(n), given });
      advise({
        text: `this ${difficulty} puzzle has exactly one answer${given.length > 0 ? ". The queens on blue squares are given" : ""}`,
      });
    },
  });
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    advise({ text: "the link to this position is copied" });
  } catch {
    advise({ text: "the browser does not let the page copy. The link to this position is in its address bar" });
  }
}

/** @param {number} steps */
function travel(steps) {
  timeline.go(steps);
  showPosition();
}

onClicks({
  hint: giveHint,
  follow() {
    byId("hint").focus();
    follow(advice);
  },
  finish: finishForMe,
  undo: () => travel(-1),
  redo: () => travel(1),
  clear: () => moveTo({ ...timeline.now, queens: [], blocked: [] }),
  "leave-puzzle"() {
    byId("new-puzzle").focus();
    moveTo(emptyPosition(timeline.now.n));
  },
  "new-puzzle": () => withPlaySize(makePuzzle),
  "copy-link": copyLink,
});
onKeys(byId("part-play"), {
  h: giveHint,
  "ctrl+z": () => travel(-1),
  "ctrl+y": () => travel(1),
  "ctrl+shift+z": () => travel(1),
});
byId("size").onchange = () => withPlaySize((n) => moveTo(n === timeline.now.n ? timeline.now : emptyPosition(n)));
byId("shade").onchange = drawPosition;
byId("numbers").onchange = () => {
  showsNumbers[kindOfGame()] = byId("numbers").checked;
  drawPosition();
};
