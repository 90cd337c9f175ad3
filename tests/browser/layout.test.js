// Both pages in windows of every shape, light and dark.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { PAGE, assertAccessible, folder, follow, isInView, load, page, queens, shows } from "./browser.js";

// From large to small, as a canvas that never shrinks shows only that way.
const WINDOWS = [
  [1920, 1080],
  [1280, 600],
  [1024, 768],
  [900, 580],
  [768, 1024],
  [844, 390],
  [568, 320],
  [390, 844],
  [320, 568],
];

async function inEveryWindow(visible, check = () => {}) {
  for (const [width, height] of WINDOWS) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => scrollTo(0, 0));
    const where = `at ${width} by ${height}`;
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `it scrolls sideways ${where}`);
    const overfull = (buttons) => buttons.filter((button) => button.scrollWidth > button.clientWidth + 1).map(({ id }) => id);
    assert.deepEqual(await page.locator("button").evaluateAll(overfull), [], where);
    for (const selector of visible) assert.ok(await isInView(selector), `${selector} is out of view ${where}`);
    await check(where);
  }
  await assertAccessible();
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.emulateMedia({ colorScheme: "dark" });
  await assertAccessible();
  await page.emulateMedia({ colorScheme: "light" });
}

function assertPlayerFits() {
  return inEveryWindow(["#board", "#sentence", "#code", "#back", "#next", "#scrubber", "#speed"], async (where) => {
    const heights = await page
      .locator("#code li")
      .evaluateAll((lines) => lines.map((line) => (line.scrollWidth > line.clientWidth ? 0 : line.offsetHeight)));
    assert.ok(Math.max(...heights) < 1.5 * Math.min(...heights), `a line of code is cut or broken ${where}`);
    const { width, height } = await page.locator("#board").boundingBox();
    assert.ok(Math.min(width, height) > 150, `the board is tiny ${where}`);
  });
}

test("the page of `explain` keeps its board, code and controls in view", async () => {
  queens(["explain", 8, "--queen", "1,2", "-o", join(folder, "replay.html")]);
  await load(join(folder, "replay.html"));
  await page.click("#method-1");
  await page.locator("#scrubber").fill("9");
  await assertPlayerFits();
});

test("so does each part of the browser page", async () => {
  await load(PAGE, "#replay?n=8");
  await page.click("#method-2");
  await page.locator("#scrubber").fill("9");
  await assertPlayerFits();

  await follow("#play?given=1,1&queens=2,5&blocked=4,4&n=10");
  await page.waitForSelector("#remaining[aria-busy=false]");
  await inEveryWindow(["nav", "#grid", "#remaining", "#hint", "#finish"]);

  await follow("#solutions?n=8");
  await shows("pages", "of 4");
  await inEveryWindow(["#list-size", "#total"]);

  await follow("#grade");
  await page.click("#example");
  await shows("reports", "Likely cause");
  await inEveryWindow(["label[for=output]"]);
});
