// Shows the part that the address names.

import { byId, setTexts } from "../../src/picture/page/dom.js";
import { gradePart } from "./grade.js";
import { readLink, setLinks } from "./link.js";
import { playPart } from "./play.js";
import { replayPart } from "./replay.js";
import { solutionsPart } from "./solutions.js";

const PARTS = { play: playPart, replay: replayPart, solutions: solutionsPart, grade: gradePart };

/**
 * @param {string} shown
 * @param {URLSearchParams} settings
 */
function showPart(shown, settings) {
  for (const [name, part] of Object.entries(PARTS)) {
    if (name !== shown && !byId(`part-${name}`).hidden) part.close?.();
    byId(`part-${name}`).hidden = name !== shown;
    byId(`tab-${name}`).setAttribute("aria-current", name === shown ? "page" : "false");
  }
  PARTS[/** @type {keyof typeof PARTS} */ (shown)].open(settings);
}

function followLink() {
  setTexts({ "link-problem": "" });
  let shown = "play";
  try {
    const { name, settings, isOneBased } = readLink(PARTS);
    [shown, byId("one-based").checked] = [name, isOneBased];
    showPart(shown, settings);
  } catch (error) {
    setTexts({ "link-problem": `This link cannot be used: ${/** @type {Error} */ (error).message}.` });
    showPart(shown, new URLSearchParams());
  }
}

addEventListener("hashchange", () => {
  followLink();
  scrollTo({ top: 0 });
});
byId("one-based").onchange = () => {
  setLinks({});
  followLink();
};
followLink();
