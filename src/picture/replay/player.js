// The player's controls, and the parts of the page that follow them.

import { drawBoard, drawKey, thumbnail } from "../page/board.js";
import { byId, element, onClicks, onKeys, setIdle, setTexts } from "../page/dom.js";
import { figure, plural } from "../page/figures.js";
import { showLesson } from "./lesson.js";
import { MinConflicts } from "./min_conflicts.js";
import { Search } from "./search.js";

/** @import { Data, Method } from "./data.js" */

/** In steps a second. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 60, 150, 400, 1000, 3000, 10_000];
const MOST_THUMBNAILS = 400;

const player = { methods: /** @type {Method[]} */ ([]), chosen: 0, steps: [0, 0, 0], isPlaying: false, frame: 0 };

const method = () => player.methods[player.chosen];
const now = () => player.steps[player.chosen];
const lastStep = () => method().steps.length;
const speed = () => SPEEDS[byId("speed").valueAsNumber];
const nextSolution = () => method().solutions.find((step) => step > now());

/**
 * Starts a new replay, with the method that was last chosen.
 * @param {Data} data
 */
export function loadReplay(data) {
  player.methods = [new Search(data, false), new Search(data, true), new MinConflicts(data)];
  player.steps = [0, 0, 0];
  player.methods.forEach(({ total }, index) => setTexts({ [`total-${index}`]: total }));
  drawKey(byId("replay-key"), data);
  showLesson(data);
  chooseMethod(player.chosen);
}

export function pauseReplay() {
  player.isPlaying = false;
  showStep();
}

function showStep() {
  if (!method()) return;
  const [step, action] = [now(), method().steps.action(now()) || "start"];
  drawBoard(byId("board"), method().scene(step));
  method().drawChart(/** @type {HTMLCanvasElement} */ (document.getElementById("chart")), step);
  byId("code").replaceChildren(
    ...method().code.map(([text, actions]) => element("li", text, actions.includes(action) ? "lit" : "")),
  );
  byId("stack").replaceChildren(
    ...method()
      .list(step)
      .map(([text, aside, isLit]) => element("li", [text, element("span", aside)], isLit ? "lit" : "")),
  );
  const lit = /** @type {HTMLElement | null} */ (byId("stack").querySelector(".lit"));
  byId("stack").scrollTop = lit ? lit.offsetTop + lit.offsetHeight - byId("stack").clientHeight : 0;
  const counters = Object.entries(method().counters(step));
  byId("counters").replaceChildren(
    ...counters.map(([name, value]) => element("div", [element("dt", name), element("dd", figure(value))])),
  );
  showSolutionsSoFar();
  byId("sentence").setAttribute("aria-live", player.isPlaying ? "off" : "polite");
  setTexts({
    sentence: method().sentence(step),
    position: `Step ${figure(step)} of ${method().isCut ? "the first " : ""}${figure(lastStep())}`,
    pace: `${speed().toLocaleString("en")} a second`,
    play: player.isPlaying ? "Pause" : "Play",
  });
  setIdle({ back: step === 0, step: step === lastStep(), next: nextSolution() === undefined });
  byId("scrubber").valueAsNumber = step;
}

function showSolutionsSoFar() {
  const [list, found] = [byId("found"), method().solutions.filter((step) => step <= now())];
  const shown = found.slice(0, MOST_THUMBNAILS);
  const buttons = [...list.querySelectorAll("button")];
  buttons.slice(shown.length).forEach((button) => button.remove());
  list.querySelector("p")?.remove();
  list.append(...shown.slice(buttons.length).map((step, index) => solutionButton(step, buttons.length + index + 1)));
  if (found.length > shown.length) list.append(element("p", `and ${figure(found.length - shown.length)} more`));
  if (found.length === 0) list.append(element("p", now() === lastStep() && !method().isCut ? "None was found." : "None yet."));
}

/**
 * @param {number} step
 * @param {number} number
 */
function solutionButton(step, number) {
  const { n, base = 0, given = [], queens = [], blocked } = method().scene(step);
  const columns = [...given, ...queens].sort(([row], [other]) => row - other).map(([, column]) => column + base);
  const button = element("button", [thumbnail({ n, given, queens, blocked })]);
  button.title = `Solution ${number}: ${columns.join(" ")}`;
  button.setAttribute("aria-label", button.title);
  button.onclick = () => {
    goTo(step);
    scrollTo({ top: 0 });
  };
  return button;
}

/** @param {number} step */
function goTo(step, keepsPlaying = false) {
  player.steps[player.chosen] = Math.max(0, Math.min(step, lastStep()));
  player.isPlaying &&= keepsPlaying && now() < lastStep();
  showStep();
}

function playOrPause() {
  cancelAnimationFrame(player.frame);
  player.isPlaying = !player.isPlaying;
  let [last, owed] = [performance.now(), 1];
  const advance = (/** @type {number} */ time) => {
    if (!player.isPlaying) return;
    // A hidden tab gets no frames, and must not leap ahead when it is shown again.
    owed += (Math.max(0, Math.min(time - last, 250)) / 1000) * speed();
    last = time;
    if (owed >= 1) goTo(now() + Math.floor(owed), true);
    owed %= 1;
    player.frame = requestAnimationFrame(advance);
  };
  player.frame = requestAnimationFrame(advance);
  goTo(player.isPlaying && now() === lastStep() ? 0 : now(), true);
}

/** @param {number} chosen */
export function chooseMethod(chosen) {
  player.chosen = chosen;
  byId("player").dispatchEvent(new CustomEvent("methodchange", { detail: chosen }));
  if (!method()) return;
  player.methods.forEach((_, index) => byId(`method-${index}`).setAttribute("aria-pressed", String(index === chosen)));
  byId("scrubber").max = String(lastStep());
  byId("found").replaceChildren();
  byId("cut").hidden = !method().isCut;
  byId("tree-key").hidden = !(method() instanceof Search);
  setTexts({
    cut: `This replay shows only the first ${plural(lastStep(), "step")}. The whole search takes ${method().total}.`,
    "list-heading": method().headings.list,
    "chart-heading": method().headings.chart,
  });
  goTo(now());
}

/** @param {number} change */
function changeSpeed(change) {
  byId("speed").valueAsNumber += change;
  showStep();
}

const playerActions = {
  back: () => goTo(now() - 1),
  step: () => goTo(now() + 1),
  play: playOrPause,
  next: () => goTo(nextSolution() ?? now()),
  "method-0": () => chooseMethod(0),
  "method-1": () => chooseMethod(1),
  "method-2": () => chooseMethod(2),
};

onClicks(playerActions);
onKeys(byId("player"), {
  arrowleft: playerActions.back,
  arrowright: playerActions.step,
  " ": playerActions.play,
  n: playerActions.next,
  m: () => chooseMethod((player.chosen + 1) % player.methods.length),
  home: () => goTo(0),
  end: () => goTo(Infinity),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
});
byId("scrubber").oninput = () => goTo(byId("scrubber").valueAsNumber);
byId("speed").oninput = showStep;
new ResizeObserver(showStep).observe(byId("chart"));
matchMedia("(prefers-color-scheme: dark)").onchange = showStep;
