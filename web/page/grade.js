// Grade: a program's output goes in, and its diagnosis comes out.

import { byId, element, onClicks, setTexts } from "../../src/picture/page/dom.js";
import { plural } from "../../src/picture/page/figures.js";
import { Job } from "./job.js";
import { firstNumber, linkTo, setLinks } from "./link.js";
import { asSentence } from "./wording.js";

/** @import { Part } from "./link.js" */

/**
 * As `src/grading.rs` writes them.
 * @typedef {{svg: string, caption: string, text: string, faults: string[]}} Figure
 * @typedef {{summary: string, cause: string | null, notes: string[], figures: Figure[]}} Section
 * @typedef {{grade: "pass" | "fail" | "unreadable", reading?: string, notes: string[], sections: Section[]}} Report
 */

/** With more characters than this, a text box is slow. */
const LONGEST_SHOWN = 100_000;
const MILLISECONDS_AFTER_TYPING = 300;
/** From a program for n = 4 that tests only one of the two diagonals. */
const EXAMPLE = ["1 3 0 2", "1 3 2 0", "2 0 3 1", "2 1 3 0", "3 0 2 1", "3 1 0 2", "3 2 1 0"];

const grader = new Job("grade-job");
/** @type {File[]} */
let outputs = [];
let typingTimer = 0;
/** The numbering that the reports have. */
let gradedBase = 0;

/** @type {Part} */
export const gradePart = {
  settings: [],
  open() {
    setLinks({});
    if (gradedBase !== firstNumber()) gradeAll(outputs);
  },
};

/** @param {File[]} files */
function gradeAll(files) {
  [outputs, gradedBase] = [files, firstNumber()];
  clearTimeout(typingTimer);
  grader.stop();
  byId("reports").replaceChildren();
  const size = byId("grade-size");
  const isSizeRight = size.validity.valid;
  setTexts({ "class-summary": isSizeRight ? "" : "n must be a whole number from 1 to a billion, or left empty." });
  const request = {
    job: "grade",
    scope: byId("scope").value,
    size: size.value ? size.valueAsNumber : null,
    notation: byId("notation").value || null,
    base: gradedBase,
  };
  const grades = { pass: 0, fail: 0, unreadable: 0 };
  const gradeFrom = (/** @type {number} */ index) =>
    grader.run({
      doing: files.length > 1 ? `Grading file ${index + 1} of ${files.length}` : "Grading",
      request,
      file: files[index],
      done(/** @type {Report} */ report) {
        grades[report.grade]++;
        byId("reports").append(reportCard(files[index].name, report, files.length === 1));
        const counts = Object.entries(grades).map(([grade, count]) => `${count} ${grade}`);
        setTexts({ "class-summary": files.length > 1 ? `${plural(index + 1, "file")}: ${counts.join(", ")}` : "" });
        if (index + 1 < files.length) gradeFrom(index + 1);
      },
    });
  if (isSizeRight && files.length > 0) gradeFrom(0);
}

/**
 * @param {string} name
 * @param {Report} report
 * @param {boolean} isOpen
 */
function reportCard(name, { grade, reading, notes, sections }, isOpen) {
  const gist = isOpen ? "" : (sections[0]?.cause ?? sections[0]?.summary ?? notes[0]);
  const summary = element("summary", [
    element("b", grade, `grade ${grade}`),
    " ",
    element("bdi", name),
    " ",
    element("span", gist, "aside"),
  ]);
  const card = element(
    "details",
    [summary, ...notes.map((note) => element("p", asSentence(note), "problem")), ...sections.flatMap(sectionParts)],
    "card report",
  );
  if (reading) card.append(element("p", `Read as: ${reading}.`, "aside"));
  return Object.assign(card, { open: isOpen });
}

/** @param {Section} section */
function sectionParts({ summary, cause, notes, figures }) {
  return [
    ...(cause ? [element("p", [element("b", "Likely cause: "), `${cause}.`], "cause")] : []),
    ...[summary, ...notes].map((note) => element("p", asSentence(note))),
    element("div", figures.map(drawnBoard), "figures"),
  ];
}

/** @param {Figure} figure */
function drawnBoard({ svg, caption, text, faults }) {
  const image = Object.assign(new Image(), {
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
    alt: `The board: ${caption}`,
    loading: "lazy",
  });
  const words = [
    element("b", caption),
    element("code", text),
    element(
      "ul",
      faults.map((fault) => element("li", fault)),
    ),
  ];
  return element("figure", [image, element("figcaption", words)]);
}

function gradeTheBox() {
  gradeAll(byId("output").value === "" ? [] : [new File([byId("output").value], "The text in the box")]);
}

/**
 * Files and long texts are graded by themselves. Only a short text goes into the box.
 * @param {Event} event
 * @param {DataTransfer | null} brought
 */
function receive(event, brought) {
  const text = brought?.getData("text/plain") ?? "";
  // A spreadsheet's cells come with a picture of them, which is not what was meant.
  const files = [...(brought?.files ?? [])].filter((file) => !text || !file.type.startsWith("image/"));
  if (
    files.length === 0 &&
    (text === "" || (text.length <= LONGEST_SHOWN && event.target instanceof Element && event.target.matches("input, textarea")))
  )
    return;
  event.preventDefault();
  location.hash = linkTo("grade");
  if (files.length > 0) return gradeAll(files);
  if (text.length > LONGEST_SHOWN || byId("output").value !== "")
    return gradeAll([new File([text], `A text of ${plural(text.length, "character")}, which is not in the box`)]);
  byId("output").value = text;
  gradeTheBox();
}

addEventListener("paste", (event) => byId("part-grade").hidden || receive(event, event.clipboardData));
// Left to itself, the browser would leave the page to show a dropped file.
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => receive(event, event.dataTransfer));
byId("output").oninput = () => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(gradeTheBox, MILLISECONDS_AFTER_TYPING);
};
byId("files").onchange = () => {
  gradeAll([...(byId("files").files ?? [])]);
  // Choosing the same file again, after mending the program, must count as a change.
  byId("files").value = "";
};
byId("scope").onchange = byId("grade-size").onchange = byId("notation").onchange = () => gradeAll(outputs);
onClicks({
  "choose-files": () => byId("files").click(),
  example() {
    const text = `${EXAMPLE.map((columns, index) => `Solution ${index + 1}: ${columns}\n`).join("")}Found ${EXAMPLE.length} solutions.\n`;
    if (byId("output").value === "") byId("output").value = text;
    [byId("scope").value, byId("grade-size").value, byId("notation").value] = ["all", "", ""];
    gradeAll([new File([text], "The example")]);
  },
});
