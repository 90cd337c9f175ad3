// The browser page: playing, links, and the replay of a position.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { PAGE, assertAccessible, enter, follow, load, page, queens, shows, text } from "./browser.js";

const cell = (row, column) => page.locator("#grid g").nth(row).locator("rect").nth(column);
const cells = () => page.locator("#grid title").allTextContents();
const link = () => page.evaluate(() => location.hash);

async function remaining() {
  await page.waitForSelector("#remaining[aria-busy=false]");
  return text("remaining");
}

/** The command's arguments for the position that the link holds. */
async function position() {
  const settings = new URLSearchParams((await link()).split("?")[1]);
  const options = (kind, option) =>
    settings
      .get(kind)
      ?.split(" ")
      .flatMap((square) => [option, square]) ?? [];
  return [settings.get("n"), ...options("given", "--queen"), ...options("queens", "--queen"), ...options("blocked", "--block")];
}

async function assertNumbersAreTheCommands() {
  const shown = (await remaining()).replace("No ", "0 ").replaceAll(",", "");
  const solutions = queens(["list", ...(await position())])
    .split("\n")
    .filter(Boolean);
  assert.equal(parseInt(shown), solutions.length, await link());
  const through = new Map();
  for (const square of solutions.flatMap((solution) => solution.split(" "))) through.set(square, (through.get(square) ?? 0) + 1);
  const free = (await cells()).filter((cell) => cell.includes("free"));
  assert.ok(free.length > 0);
  for (const cell of free)
    assert.equal(Number(cell.match(/in ([\d,]+) solution/)[1].replaceAll(",", "")), through.get(cell.split(":")[0]) ?? 0, cell);
}

test("the file is small, and opens on eight queens", async () => {
  assert.ok(statSync(PAGE).size < 1_500_000);
  await load(PAGE);
  assert.equal(await remaining(), "92 solutions remain");
  await assertNumbersAreTheCommands();
});

test("the mouse, touch and the keyboard place queens and block squares, and all can be undone", async () => {
  await load(PAGE);
  await enter("size", 12);
  const moves = [
    () => cell(0, 3).click(),
    () => cell(5, 5).click({ button: "right" }),
    () => cell(2, 8).tap(),
    async () => (await page.check("#tool-block"), await cell(7, 0).tap()),
    async () => {
      for (const key of ["ArrowDown", "ArrowRight", "q"]) await page.keyboard.press(key);
    },
    async () => {
      for (const key of ["End", "Space"]) await page.keyboard.press(key);
    },
    () => page.keyboard.press("Delete"),
  ];
  const links = [await link()];
  for (const move of moves) {
    await move();
    await assertNumbersAreTheCommands();
    links.push(await link());
  }
  assert.equal(links[6], "#play?queens=0,3+2,8+8,1&blocked=5,5+7,0+8,11&n=12");
  for (const earlier of links.slice(0, -1).reverse()) {
    await page.keyboard.press("Control+z");
    assert.equal(await link(), earlier);
  }
  await page.click("#redo");
  assert.equal(await link(), links[1]);
  await page.reload();
  assert.deepEqual([(await cells())[3], (await cells())[4]], ["0,3: queen", "0,4: attacked"]);
});

test("large boards have the command's numbers too", async () => {
  await load(PAGE);
  for (const [n, given] of [
    [15, 1],
    [19, 6],
    [24, 11],
    [31, 17],
    [32, 18],
  ]) {
    const squares = queens(["solve", n, "--seed", n, "--format", "pairs"])
      .split(" ")
      .filter((_, row) => (row * 7) % n < given);
    await follow(`#play?queens=${squares.join("+")}&n=${n}`);
    await assertNumbersAreTheCommands();
  }
  await follow("#play?queens=3,5&blocked=9,9&n=19");
  assert.match(await remaining(), /^about \d+ million solutions remain/);
  await page.click("#count-exactly");
  await shows("remaining", /^\d/);
  assert.equal((await text("remaining")).replace(/\D/g, ""), queens(["count", ...(await position())]));
});

test("a long count of a position outlasts a look at another part", async () => {
  await load(PAGE, "#play?n=22");
  await page.click("#count-exactly");
  await shows("survey-job", "Cancel");
  await follow("#grade");
  await follow("#play?n=22");
  assert.match(await text("survey-job"), /Cancel/);
  await cell(0, 0).click();
  assert.match(await remaining(), /^about \d+ billion solutions remain/);

  await follow("#play?n=15");
  await follow("#replay?n=20");
  await page.waitForSelector("#remaining[aria-busy=false]", { state: "attached" });
  await page.click("#tab-play");
  await shows("remaining", /(38|39|40) billion/);
});

test("conflicts are marked and named, also from 1", async () => {
  await load(PAGE, "#play?from=1&queens=0,0+2,2+5,1&n=8");
  assert.equal(await remaining(), "No solution remains");
  assert.equal(await text("placed"), "1,1 and 3,3 attack each other along a falling diagonal.");
  assert.deepEqual(
    (await cells()).filter((cell) => cell.includes("conflict")),
    ["1,1: queen, in conflict", "3,3: queen, in conflict"],
  );
  assert.equal(await page.locator("#position-board .disc").count(), 2);
  await assertAccessible();
  await page.uncheck("#one-based");
  await shows("placed", "0,0 and 2,2");
});

test("hints solve an easy puzzle, and every level has one answer", async () => {
  await load(PAGE, "#play?n=12");
  for (const difficulty of ["expert", "hard", "medium", "easy"]) {
    await page.selectOption("#difficulty", difficulty);
    await page.click("#new-puzzle");
    await shows("advice", `This ${difficulty} puzzle`);
    assert.deepEqual([await remaining(), queens(["count", ...(await position())])], ["1 solution remains", "1"]);
    assert.equal(await page.locator("#position-board .numeral").count(), 0);
  }
  const [puzzle, given] = [await link(), (await position())[2]];
  await cell(...given.split(",").map(Number)).click();
  assert.deepEqual([await link(), await text("advice")], [puzzle, "That queen is part of the puzzle, and stays where it is."]);
  while ((await remaining()) !== "Solved!") {
    await page.click("#hint");
    await shows("advice", /^\d+,\d+ is the only free square of (row|column) \d+\.$/);
    await page.click("#follow");
  }
  await page.dblclick("#clear", { force: true });
  assert.equal(await link(), puzzle);
  await page.reload();
  await page.keyboard.press("Control+z");
  assert.equal(await link(), puzzle);
  await page.click("#leave-puzzle");
  assert.equal(await link(), "#play?n=12");

  await enter("size", 3);
  await page.click("#new-puzzle");
  await shows("help-job", "there is no such puzzle");
});

test("a hint blocks a square, and finishing gives a solution or the reason for none", async () => {
  await load(PAGE, "#play?from=1&n=4");
  await page.click("#hint");
  await shows("advice", /^Block 2,2: a queen there would .*leave (row|column) [1-4] with no free square/);
  await assertAccessible();
  await page.click("#follow");
  assert.equal(await link(), "#play?from=1&blocked=1,1&n=4");

  await follow("#play?queens=3,3&blocked=0,0&n=32");
  await page.click("#finish");
  await shows("remaining", "Solved!");
  assert.equal(queens(["count", ...(await position())]), "1");
  assert.match(await link(), /queens=3,3\+/);

  await follow("#play?queens=0,0&blocked=5,3&n=6");
  await page.click("#finish");
  await shows("advice", "No solution has your queen on 0,0, so take it back.");
  await follow("#play?n=3");
  await page.click("#finish");
  await shows("advice", "This board has no solution");
});

test("a damaged link or size gets a message, as text, and the position stays", async () => {
  await load(PAGE, "#play?queens=0,1&n=5");
  const damages = {
    "#play?queens=0,1+2,": "may have been cut short",
    "#play?queens=0,1+2,&n=8": "“2,” is not a square",
    "#play?queens=0,11&n=1": "“0,11” is off the 1 by 1 board",
    "#play?queens=1,1&blocked=1,1&n=8": "two things on 1,1",
    "#play?n=8&n=9": "gives “n” twice",
    "#play?queen=1,1&n=8": "“queen” is not one of its settings",
    "#replay?n=1000": "takes n up to 32, not “1000”",
    "#solutions?n=-1": "whole number from 1 to 32",
    "#solutions?page=0&n=8": "“0” is not the number of a page",
    "#replay?method=magic&n=8": "“magic” is none of the methods",
    "#constructor": "no part called “constructor”",
    "#play?queens=<img/src/onerror=alert(1)>&n=8": "“<img/src/onerror=alert(1)>” is not a square",
    "#play?n=%E0%A4%A": "whole number",
    [`#play?queens=${"1,1+".repeat(100_000)}&n=8`]: "too long",
  };
  for (const [damaged, message] of Object.entries(damages)) {
    await follow(damaged);
    assert.ok((await text("link-problem")).includes(message), await text("link-problem"));
    assert.equal(await page.getAttribute("#tab-play", "href"), "#play?queens=0,1&n=5");
  }
  await assertAccessible();
  await enter("size", 1000);
  assert.match(await text("advice"), /takes n up to 32, not “1000”/);
  assert.equal(await remaining(), "2 solutions remain");
});

test("the replay starts from the position, and has the command's numbers", async () => {
  await load(PAGE, "#play?queens=1,4&blocked=3,3&n=7");
  const summary = queens(["explain", ...(await position()), "-o", "-"]);
  await page.click("#tab-replay");
  await shows("sentence", "Given queens stay");
  const { traces, repairs } = JSON.parse(summary.match(/application\/json">(.*?)<\/script>/)[1]);
  assert.deepEqual(
    [await text("total-0"), await text("total-2")],
    [`${traces[0].total.toLocaleString("en")} steps`, `${repairs.length / 5} steps`],
  );
  await page.keyboard.press("End");
  assert.equal(await page.locator("#found button").count(), Number(queens(["count", ...(await position())])));
  await page.click("#method-2");
  await page.click("#new-run");
  await page.waitForFunction((old) => document.getElementById("total-2").textContent !== old, `${repairs.length / 5} steps`);

  assert.equal(await link(), "#replay?method=min-conflicts&queens=1,4&blocked=3,3&n=7");

  await follow("#replay?method=min-conflicts&queens=0,0+1,1&n=7");
  await shows("replay-job", "Nothing to replay");
  await assertAccessible();
  await page.click("#without-mine");
  await shows("sentence", "Start with a queen in every row");
  await enter("replay-size", 4);
  await shows("total-0", "74 steps");
  assert.equal(await link(), "#replay?method=min-conflicts&n=4");
});
