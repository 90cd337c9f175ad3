// Solutions: their number, and pages of their boards.

import { thumbnail } from "../../src/picture/page/board.js";
import { byId, element, onClicks, setIdle, setTexts } from "../../src/picture/page/dom.js";
import { figure } from "../../src/picture/page/figures.js";
import { Job } from "./job.js";
import { firstNumber, isSwitchedOn, quoted, setLinks, sizeFrom, withSize } from "./link.js";
import { timeline } from "./play.js";
import { emptyPosition, queryOf } from "./position.js";
import { saveSheet, saveText } from "./saving.js";
import { exactly, roughly } from "./wording.js";

/** @import { Square } from "../../src/picture/page/board.js" */
/** @import { Part } from "./link.js" */
/** @typedef {{columns: number[], classSize: number}} Entry */

const BOARDS_ON_A_PAGE = 24;
/** A list is walked from its start, so this many boards are fetched at once. They also fit on one sheet. */
const BOARDS_IN_A_BATCH = 40 * BOARDS_ON_A_PAGE;
/** Beyond it, the number of a page's first board would no longer be exact. */
const LAST_PAGE = 1e12;
const LARGEST_IN_SMALL_PICTURES = 14;
/** Up to this size, the exact count takes under a minute. */
const LARGEST_COUNTED_UNASKED = 20;

const [counter, pager] = [new Job("count-job"), new Job("page-job")];
/** Pages are numbered from 0. */
const list = { n: 0, unique: false, page: 0 };
/** @type {{solutions: string, classes: string} | undefined} */
let totals;
/** @type {{skip: number, entries: Entry[], hasFailed: boolean} | undefined} */
let batch;

const noun = () => (list.unique ? "class" : "solution");
const nouns = () => (list.unique ? "classes" : "solutions");
const firstOnPage = () => list.page * BOARDS_ON_A_PAGE;
const entriesOnPage = () => batch?.entries.slice(firstOnPage() - batch.skip).slice(0, BOARDS_ON_A_PAGE) ?? [];
const listLength = () => (totals ? Number(list.unique ? totals.classes : totals.solutions) : Infinity);
const pageCount = () => Math.max(1, Math.ceil(listLength() / BOARDS_ON_A_PAGE));

/** @type {Part} */
export const solutionsPart = {
  settings: ["classes", "page", "n"],
  open(settings) {
    const page = settings.get("page") ?? "1";
    if (!/^[1-9]\d*$/.test(page)) throw new Error(`${quoted(page)} is not the number of a page`);
    showList(
      settings.has("n") ? sizeFrom(settings.get("n") ?? "") : list.n || timeline.now.n,
      isSwitchedOn(settings, "classes"),
      Number(page) - 1,
    );
  },
};

/**
 * @param {number} n
 * @param {boolean} unique
 */
function showList(n, unique, page = 0) {
  const isNewSize = n !== list.n;
  if (isNewSize || unique !== list.unique) batch = undefined;
  Object.assign(list, { n, unique });
  [byId("list-size").value, byId("classes").checked] = [String(n), unique];
  setTexts({ "list-problem": "" });
  if (isNewSize) startCounting();
  turnTo(page);
}

function startCounting() {
  totals = undefined;
  byId("count-all").hidden = true;
  setTexts({ total: "…", "total-note": "" });
  if (list.n <= LARGEST_COUNTED_UNASKED) return countAll();
  counter.run({
    doing: "Estimating",
    request: { job: "estimate", ...emptyPosition(list.n), base: 0 },
    done(/** @type {number} */ estimate) {
      setTexts({
        total: `${roughly(estimate)} solutions`,
        "total-note": "That is an estimate. The exact count takes minutes for n = 21, hours for 24 and years for 30.",
      });
      byId("count-all").hidden = false;
    },
  });
}

function countAll() {
  byId("count-all").hidden = true;
  counter.run({
    doing: "Counting",
    request: { job: "totals", n: list.n },
    done(/** @type {NonNullable<typeof totals>} */ counted) {
      const { solutions, classes } = (totals = counted);
      const inClasses = `in ${exactly(classes)} ${classes === "1" ? "class" : "classes"}. A class is a solution with its rotations and reflections.`;
      setTexts({
        total: `${exactly(solutions)} ${solutions === "1" ? "solution" : "solutions"}`,
        "total-note": `for n = ${list.n}${solutions === "0" ? "." : `, ${inClasses}`}`,
      });
      if (list.page >= pageCount()) turnTo(list.page);
      showPager();
    },
  });
}

/** @param {number} page */
function turnTo(page) {
  list.page = Math.max(0, Math.min(page, pageCount() - 1, LAST_PAGE));
  setLinks({ list: `${list.unique ? "classes=1&" : ""}${list.page > 0 ? `page=${list.page + 1}&` : ""}n=${list.n}` });
  const skip = firstOnPage() - (firstOnPage() % BOARDS_IN_A_BATCH);
  if (batch?.skip !== skip || batch.hasFailed) fetchBatch(skip);
  byId("page").value = String(list.page + 1);
  showPage();
}

/**
 * The boards come a page at a time, as on a large board each takes a while.
 * @param {number} skip
 */
function fetchBatch(skip) {
  /** @type {NonNullable<typeof batch>} */
  const fetched = (batch = { skip, entries: [], hasFailed: false });
  pager.run({
    doing: "Listing",
    request: { job: "solutions", n: list.n, unique: list.unique, skip, take: BOARDS_IN_A_BATCH, atOnce: BOARDS_ON_A_PAGE },
    news(/** @type {Entry[]} */ entries) {
      const isAwaited = skip + fetched.entries.length === firstOnPage();
      fetched.entries.push(...entries);
      if (isAwaited) showPage();
    },
    done: showPager,
    failed: () => (fetched.hasFailed = true),
    again: () => turnTo(list.page),
  });
}

function showPage() {
  byId("boards").replaceChildren(...entriesOnPage().map(boardLink));
  byId("boards").classList.toggle("large", list.n > LARGEST_IN_SMALL_PICTURES);
  showPager();
}

function showPager() {
  setTexts({ pages: totals ? `of ${figure(pageCount())}` : "" });
  const [isEmpty, isWhole] = [entriesOnPage().length === 0, batch?.entries.length === listLength()];
  setIdle({
    "previous-page": list.page === 0,
    "next-page": list.page + 1 >= pageCount(),
    "save-page": isEmpty,
    "save-text": listLength() === 0,
  });
  byId("save-all").hidden = !isWhole || listLength() <= BOARDS_ON_A_PAGE;
}

/**
 * @param {Entry} entry
 * @param {number} number From 1.
 */
function captionOf({ classSize }, number) {
  return `${figure(number)}${list.unique ? ` · class of ${classSize}` : ""}`;
}

/**
 * @param {Entry} entry
 * @param {number} index
 */
function boardLink(entry, index) {
  const queens = entry.columns.map((column, row) => /** @type {Square} */ ([row, column]));
  const columns = entry.columns.map((column) => column + firstNumber()).join(" ");
  const link = element("a", [
    thumbnail({ n: list.n, queens }),
    element("b", captionOf(entry, firstOnPage() + index + 1)),
    " ",
    element("span", columns),
  ]);
  link.setAttribute("href", `#play?from=${firstNumber()}&${queryOf({ ...emptyPosition(list.n), queens })}`);
  return element("li", [link]);
}

/**
 * @param {Entry[]} entries
 * @param {number} skip How many come before them.
 */
function saveEntries(entries, skip) {
  const isPart = skip > 0 || entries.length < listLength();
  const all = `${figure(entries.length)} ${entries.length === 1 ? noun() : nouns()}`;
  const which = isPart ? `${nouns()} ${figure(skip + 1)} to ${figure(skip + entries.length)}` : all;
  const boards = entries.map((entry, index) => [captionOf(entry, skip + index + 1), entry.columns]);
  saveSheet(`queens-${list.n}-${nouns()}${isPart ? `-page-${list.page + 1}` : ""}.svg`, `n = ${list.n}: ${which}`, boards);
}

function readListSettings() {
  withSize(
    byId("list-size"),
    (n) => showList(n, byId("classes").checked),
    (message) => setTexts({ "list-problem": message }),
  );
}

onClicks({
  "count-all": countAll,
  "show-list": readListSettings,
  "previous-page": () => turnTo(list.page - 1),
  "next-page": () => turnTo(list.page + 1),
  "save-text": () => saveText(list, nouns()),
  "save-page": () => saveEntries(entriesOnPage(), firstOnPage()),
  "save-all": () => saveEntries(batch?.entries ?? [], 0),
});
byId("list-size").onchange = byId("classes").onchange = readListSettings;
byId("page").onchange = () => turnTo(Math.round(byId("page").valueAsNumber || list.page + 1) - 1);
