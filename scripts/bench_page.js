// Times the browser page in Chromium against the command on one thread, and checks its answers.
// `scripts/bench page` runs it, with the paths of the command and of the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [command, file] = process.argv.slice(2);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
const page = await browser.newPage();
page.setDefaultTimeout(300_000);

/**
 * The command's output, and its best time of three in milliseconds.
 * @param {string} words
 * @param {string} [input]
 * @returns {[string, number]}
 */
function native(words, input) {
  const runs = [0, 1, 2].map(() => {
    const start = performance.now();
    const output = execFileSync(command, [...words.split(" "), "--threads", "1"], {
      encoding: "utf8",
      input,
      maxBuffer: 1 << 30,
    });
    return { output, time: performance.now() - start };
  });
  return [runs[0].output.trim(), Math.min(...runs.map(({ time }) => time))];
}

/** @param {string} link */
async function loadAfresh(link) {
  await page.goto("about:blank");
  await page.goto(pathToFileURL(file).href + link);
  await page.waitForSelector("#remaining[aria-busy=false], #boards a, #part-grade:not([hidden])");
}

/**
 * The milliseconds from a script's start until a selector matches, and the frame that shows it has been drawn.
 * @param {string} script
 * @param {string} selector
 * @returns {Promise<number>}
 */
function timed(script, selector) {
  return page.evaluate(`new Promise((done) => {
    const start = performance.now();
    const watcher = new MutationObserver(() => {
      if (!document.querySelector(${JSON.stringify(selector)})) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    ${script};
  })`);
}

/** @param {number[]} times */
function spread(times) {
  const sorted = [...times].sort((time, other) => time - other).map(Math.round);
  return `${sorted[sorted.length >> 1]} ms (median of ${sorted.length}; ${sorted[0]} to ${sorted.at(-1)})`;
}

/** @param {string} id */
const digitsOf = async (id) => (await page.locator(`#${id}`).innerText()).replace("No ", "0").replace(/\D/g, "");

console.log(`the file: ${statSync(file).size} bytes`);
const starts = [];
for (let run = 0; run < 5; run++) {
  await loadAfresh("#play?n=8");
  starts.push(await page.evaluate("performance.now()"));
}
console.log(`from opening to the first numbers: ${spread(starts)}`);

// Taking the only queen off is the slowest move, as all 14,200 solutions come back.
await loadAfresh("#play?n=12");
const moves = [];
for (let move = 0; move < 40; move++) {
  const cell = ((move >> 1) * 29) % 144;
  moves.push(
    await timed(
      `document.querySelectorAll("#grid rect")[${cell}].dispatchEvent(new MouseEvent("click", { bubbles: true }))`,
      "#remaining[aria-busy=false]",
    ),
  );
  assert.equal(
    await digitsOf("remaining"),
    native(`count 12${move % 2 ? "" : ` --queen ${Math.floor(cell / 12)},${cell % 12}`}`)[0],
  );
}
console.log(`a move on n = 12: ${spread(moves)}`);

for (const n of [17, 19]) {
  const [[count, time], times] = [native(`count ${n}`), /** @type {number[]} */ ([])];
  for (let run = 0; run < 3; run++) {
    await loadAfresh("#solutions?n=4");
    times.push(await timed(`location.hash = "#solutions?n=${n}"`, "#total-note:not(:empty)"));
    assert.equal(await digitsOf("total"), count);
  }
  console.log(`count ${n}, with its classes: ${spread(times)}; the command takes ${Math.round(time)} ms`);
}

const [list] = native("list 14");
await loadAfresh("#grade");
await page.evaluate((list) => Object.assign(globalThis, { list }), list);
const paste = `const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", list); dispatchEvent(new ClipboardEvent("paste", { clipboardData }))`;
const grading = await timed(paste, ".report");
assert.equal(await page.locator(".grade").textContent(), "pass");
console.log(
  `grading the ${Math.round(list.length / 1e6)} MB of n = 14: ${Math.round(grading)} ms; the command takes ${Math.round(native("check --all", list)[1])} ms`,
);
await browser.close();
