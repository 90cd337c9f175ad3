// The page of `queens explain`, and the SVG of `queens draw`.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, folder, isInView, load, page, queens, text } from "./browser.js";

/** Returns the library's numbers for each method: the steps, and then its counters. */
async function open(words, name = "replay.html", input = "") {
  const summary = queens([...words, "-o", join(folder, name)], input);
  await load(join(folder, name));
  return summary.split("\n").map((line) => line.match(/\d+/g)?.map(Number));
}

const counters = async () =>
  (await page.locator("#counters dd").allTextContents()).map((figure) => Number(figure.replaceAll(",", "")));
const solutions = () =>
  page.locator("#found button").evaluateAll((buttons) => buttons.map((button) => button.title.split(": ")[1]));
const everything = () =>
  page.evaluate(() =>
    ["board", "sentence", "code", "stack", "found", "counters"].map((id) => document.getElementById(id).innerHTML).join(),
  );
const sentenceAt = async (step) => {
  await page.locator("#scrubber").fill(String(step));
  return text("sentence");
};

test("n = 4 steps forward to both solutions in order, and back through the same moments", async () => {
  const [[steps, ...expected]] = await open(["explain", "4"]);
  const moments = [];
  for (let step = 0; step < steps; step++) {
    moments.push(await everything());
    await (step % 10 === 0 ? page.click("#step") : page.keyboard.press("ArrowRight"));
  }
  assert.equal(new Set(moments).size, steps);
  assert.deepEqual(await solutions(), ["1 3 0 2", "2 0 3 1"]);
  assert.deepEqual(await counters(), expected);
  assert.match(await text("sentence"), /The search is over, with 2 solutions/);
  for (let step = steps; step > 0; step--) {
    await (step % 10 === 0 ? page.click("#back") : page.keyboard.press("ArrowLeft"));
    assert.equal(await everything(), moments.pop());
  }
});

test("the other controls work, for both methods", async () => {
  const [, [, ...expected]] = await open(["explain", "4"]);
  await page.click("#next");
  assert.match(await text("sentence"), /3,2, none attacks another: that is solution 1/);
  assert.equal(await sentenceAt(2), "The queen on 0,0 attacks 1,0 along a column, so skip it.");
  await page.locator("#speed").fill("12");
  await page.click("#sentence");
  await page.keyboard.press("Space");
  await page.getByText("The search is over").waitFor();
  assert.equal(await text("play"), "Play");

  await page.click("#method-1");
  await page.keyboard.press("End");
  assert.deepEqual([await counters(), await solutions()], [expected, ["1 3 0 2", "2 0 3 1"]]);
});

test("n = 8 is whole, a puzzle keeps to its board, and a long trace says that it is cut", async () => {
  for (const board of [["8"], ["7", "--queen", "4,2", "--block", "1,1", "--one-based"]]) {
    const [[, ...expected]] = await open(["explain", ...board]);
    await page.keyboard.press("End");
    assert.deepEqual(await counters(), expected);
    assert.deepEqual(
      await solutions(),
      queens(["list", ...board, "--format", "columns"])
        .trim()
        .split("\n"),
    );
    assert.ok(await page.locator("#cut").isHidden());
    await page.keyboard.press("m");
    assert.match(await page.locator("#cut").innerText(), /only the first 100,000 steps/);
    assert.equal(await text("position"), "Step 0 of the first 100,000");
  }
});

test("a given queen keeps its look and its name, and its row is skipped", async () => {
  await open(["explain", "5", "--queen", "1,2"]);
  assert.match(await text("sentence"), /Given queens stay/);
  assert.match(await text("replay-key"), /given queen/);
  assert.equal(await sentenceAt(1), "0,0 is safe, so put a queen there and go on to row 2, past the row with a given queen.");
  assert.equal(await sentenceAt(3), "The given queen on 1,2 attacks 2,1 along a diagonal, so skip it.");
  assert.equal(await page.locator("#board .given").getAttribute("d"), "M2 1h1v1h-1z");
  await assertAccessible();
});

test("the smallest boards say what they found", async () => {
  await open(["explain", "1"]);
  await page.keyboard.press("End");
  assert.deepEqual(await counters(), [1, 1, 1, 1]);
  await open(["explain", "2"]);
  for (const ending of [/over, with 0 solutions/, /over, with 0 solutions/, /can never show/]) {
    assert.equal(await text("found"), "None yet.");
    await page.keyboard.press("End");
    assert.match(await text("sentence"), ending);
    assert.equal(await text("found"), "None was found.");
    await page.keyboard.press("m");
  }
});

test("min-conflicts shows the attackers along a row, and ends in a solution", async () => {
  const board = ["8", "--queen", "2,5", "--block", "0,0"];
  const [, , [steps, moves, restarts]] = await open(["explain", ...board, "--seed", "3"]);
  await page.click("#method-2");
  const before = Number((await sentenceAt(8)).match(/which has (\d+)/)[1]);
  const others = (await page.locator("#board .numeral").allTextContents()).map(Number);
  assert.ok(before > 0 && others.length >= 6);
  assert.equal((await counters())[0], (await page.locator("#board .attack").getAttribute("d")).split("M").length - 1);
  assert.match(await sentenceAt(9), new RegExp(` ${Math.min(before, ...others)} attacker`));
  await assertAccessible();
  assert.match(await sentenceAt(steps), /that is a solution/);
  assert.deepEqual(await counters(), [0, moves, restarts, 1]);
  assert.ok(
    queens(["list", ...board, "--format", "columns"])
      .split("\n")
      .includes((await solutions())[0]),
  );
});

test("a control with the focus keeps its keys, and a thumbnail brings the board into view", async () => {
  await open(["explain", "6"]);
  await page.focus("#step");
  await page.keyboard.press("Space");
  assert.deepEqual([await text("play"), await page.inputValue("#scrubber")], ["Play", "1"]);
  await page.focus("#speed");
  await page.keyboard.press("End");
  assert.deepEqual([await text("pace"), await page.inputValue("#scrubber")], ["10,000 a second", "1"]);

  await page.locator("#speed").blur();
  await page.keyboard.press("End");
  await page.locator("#found button").nth(1).click();
  assert.match(await text("sentence"), /that is solution 2/);
  assert.ok(await isInView("#board"));
});

test("a sheet holds a long title, has a height, and has labels for a slide", async () => {
  const twelve = queens(["list", "8", "--unique"]);
  for (const [title, boards] of [
    ["WM ".repeat(60), "1 3 0 2"],
    ["八皇后".repeat(40), "1 3 0 2"],
    ["A long title of many words ".repeat(9), twelve],
  ]) {
    await open(["draw", "--title", title], "sheet.svg", boards);
    const sheet = await page.locator("svg").boundingBox();
    const heading = await page.locator("text").first().boundingBox();
    const board = await page.locator("rect").first().boundingBox();
    assert.ok(heading.x >= 0 && heading.x + heading.width <= sheet.width && heading.y + heading.height < board.y, title);
    assert.equal(await page.locator("svg").getAttribute("height"), String(sheet.height));
  }
  // As wide as a slide, the twelve boards' labels have 18 pixels or more.
  const size = Number(await page.locator("g[font-size]").first().getAttribute("font-size"));
  assert.ok((size * 1280) / Number((await page.locator("svg").getAttribute("viewBox")).split(" ")[2]) >= 18);
});

test("titles stay text", async () => {
  const title = `</title></text><script>throw 1</script><img src=x> & "{{data}}" /*script*/ ]]>`;
  await open(["explain", "4", "--title", title]);
  assert.deepEqual([await page.locator("h1").textContent(), await page.title()], [title, title]);
  await open(["draw", "--title", title], "board.svg", "2 1 3 0");
  assert.equal(await page.locator("text").first().textContent(), title);
});
