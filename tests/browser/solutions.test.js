// The browser page: counting, paging and saving.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PAGE, assertAccessible, enter, follow, load, page, queens, shows, text } from "./browser.js";

async function boardsFrom(first) {
  await page
    .locator("#boards b")
    .first()
    .filter({ hasText: new RegExp(`^${first.toLocaleString("en")}( |$)`) })
    .waitFor();
  return page.locator("#boards a > span:last-child").allTextContents();
}

async function saved(button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8").trim()];
}

test("the numbers of solutions and of classes are the command's", async () => {
  await load(PAGE, "#solutions");
  // From n = 18, the star join takes part.
  for (let n = 1; n <= 18; n++) {
    await enter("list-size", n);
    await shows("total-note", new RegExp(`for n = ${n}\\b`));
    const numbers = [await text("total"), (await text("total-note")).match(/in ([\d,]+) class/)?.[1] ?? "0"];
    assert.deepEqual(
      numbers.map((number) => number.replace(/\D/g, "")),
      [queens(["count", n]), queens(["count", n, "--unique"])],
    );
  }
});

test("the pages hold the command's list, and a board opens to be played", async () => {
  await load(PAGE, "#solutions?n=11");
  const all = queens(["list", 11, "--format", "columns"]).split("\n");
  assert.deepEqual(await boardsFrom(1), all.slice(0, 24));
  await shows("pages", "of 112");
  await enter("page", 40);
  await page.click("#next-page");
  assert.deepEqual(await boardsFrom(961), all.slice(960, 984));
  await page.reload();
  assert.deepEqual(await boardsFrom(961), all.slice(960, 984));
  await shows("pages", "of 112");
  await enter("page", 999_999);
  assert.deepEqual(await boardsFrom(2665), all.slice(2664));

  await page.check("#classes");
  assert.deepEqual(await boardsFrom(1), queens(["list", 11, "--unique", "--limit", 24, "--format", "columns"]).split("\n"));
  await assertAccessible();
  await page.locator("#boards a").first().click();
  await shows("remaining", "Solved!");

  await follow("#solutions?from=1&n=30");
  assert.deepEqual(await boardsFrom(1), queens(["list", 30, "--limit", 24, "--format", "columns", "--one-based"]).split("\n"));
});

test("saved text is the command's in every format, and a sheet has its boards", async () => {
  await load(PAGE, "#solutions?n=8");
  await shows("pages", "of 4");
  for (const format of await page.locator("#format option").evaluateAll((options) => options.map(({ value }) => value))) {
    await page.selectOption("#format", format);
    assert.deepEqual(await saved("#save-text"), ["queens-8-solutions.txt", queens(["list", 8, "--format", format])]);
  }
  const [name, svg] = await saved("#save-all");
  assert.deepEqual(
    [name, svg],
    ["queens-8-solutions.svg", queens(["draw", "--title", "n = 8: 92 solutions", "-o", "-"], queens(["list", 8]))],
  );
  await page.click("#next-page");
  const [pageName, pageSvg] = await saved("#save-page");
  assert.deepEqual([pageName, pageSvg.split("<use").length - 1], ["queens-8-solutions-page-2.svg", 24 * 8]);
});

test("a long count shows its progress and can be cancelled, while the page goes on", async () => {
  await load(PAGE, "#solutions?n=22");
  await shows("total", /^about 2\.\d trillion solutions$/);
  await page.click("#count-all");
  await page.waitForFunction(() => document.querySelector("#count-job progress")?.value > 0);
  await page.click("#next-page");
  assert.equal((await boardsFrom(25)).length, 24);
  await assertAccessible();
  await page.click("#count-job button");
  await shows("count-job", "Counting was cancelled");
  await enter("list-size", 1000);
  assert.match(await text("list-problem"), /takes n up to 32, not “1000”/);
  await enter("list-size", 6);
  await shows("total", "4 solutions");
});
