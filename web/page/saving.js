// Solutions as files, which the library writes and the browser saves.

import { byId, setTexts } from "../../src/picture/page/dom.js";
import { figure } from "../../src/picture/page/figures.js";
import { Job } from "./job.js";
import { firstNumber } from "./link.js";

const saver = new Job("save-job");

/**
 * @param {{n: number, unique: boolean}} list
 * @param {string} nouns What it is a list of.
 */
export function saveText({ n, unique }, nouns) {
  setTexts({ saved: "" });
  saver.run({
    doing: "Writing",
    request: { job: "text", n, unique, base: firstNumber(), format: byId("format").value },
    done(/** @type {{written: number, isCut: boolean}} */ { written, isCut }, contents) {
      download(contents, `queens-${n}-${isCut ? `first-${written}-` : ""}${nouns}.txt`);
      if (isCut)
        setTexts({
          saved: `The file has only the first ${figure(written)} ${nouns}, as a page cannot hold more. The queens command lists them all.`,
        });
    },
  });
}

/**
 * @param {string} name
 * @param {string} heading
 * @param {(string | number[])[][]} boards The caption and the columns of each.
 */
export function saveSheet(name, heading, boards) {
  saver.run({
    doing: "Drawing",
    request: { job: "sheet", heading, base: firstNumber(), boards },
    done: (/** @type {string} */ svg) => download(new Blob([svg], { type: "image/svg+xml" }), name),
  });
}

/**
 * @param {Blob} contents
 * @param {string} name
 */
function download(contents, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: name });
  link.click();
  // The browser may ask where to save it, and reads it only then.
  setTimeout(() => URL.revokeObjectURL(link.href), 600_000);
}
