// The browser page: grading.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { PAGE, assertAccessible, enter, load, page, queens, shows, text } from "./browser.js";

const OUTPUTS = "tests/data/outputs";

/** Pastes `times` copies of a text. */
function paste(text, times = 1) {
  return page.locator("#output").evaluate(
    (box, [text, times]) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text.repeat(times));
      box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    },
    [text, times],
  );
}

test("a wrong program gets its likely cause, and its boards are drawn", async () => {
  await load(PAGE, "#grade");
  await page.click("#example");
  await shows("reports", "Likely cause: all attacks are along rising diagonals");
  assert.equal(await page.locator("#reports img").count(), 3);
  await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
  await assertAccessible();

  const all = queens(["list", 6, "--one-based", "--format", "json"]).split("\n");
  await page.fill("#output", all.slice(1).join("\n"));
  await shows("reports", `missing${all[0]}`);
  await page.selectOption("#scope", "each");
  await shows("reports", "pass");
  await page.selectOption("#scope", "last");
  await enter("grade-size", 8);
  await shows("reports", "Likely cause: these solve n = 6");
  for (const notation of (await page.locator("#notation option").allTextContents()).slice(1)) {
    await page.selectOption("#notation", notation);
    await page.waitForSelector("#reports .report");
  }
});

test("a class's files get the command's grades", async () => {
  await load(PAGE, "#grade");
  const files = readdirSync(OUTPUTS)
    .filter((name) => name.endsWith(".txt"))
    .map((name) => `${OUTPUTS}/${name}`);
  for (const [scope, options] of [
    ["all", ["--all"]],
    ["each", []],
  ]) {
    await page.selectOption("#scope", scope);
    await page.setInputFiles("#files", files);
    await shows("class-summary", `${files.length} files`);
    const { stdout } = spawnSync(process.env.QUEENS ?? "target/debug/queens", ["check", "--json", ...options, ...files], {
      encoding: "utf8",
    });
    const expected = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      await page.locator(".grade").allTextContents(),
      expected.map(({ grade }) => grade),
    );
    const reports = await page.locator(".report").allTextContents();
    expected.forEach(({ read_as }, index) => assert.ok(reports[index].includes(read_as ?? ""), files[index]));
  }
  await assertAccessible();
});

test("a dropped file is read in its own encoding, and its name and lines stay text", async () => {
  await load(PAGE);
  const markup = "<img src=x onerror=alert(1)>";
  const bytes = [...Buffer.from(`\ufeff1 3 0 2\r\n0 1 2 3 # ${markup}\r\n`, "utf16le")];
  const dataTransfer = await page.evaluateHandle(
    ([bytes, name]) => {
      const brought = new DataTransfer();
      brought.items.add(new File([new Uint8Array(bytes)], name));
      return brought;
    },
    [bytes, `${markup}.txt`],
  );
  await page.dispatchEvent("#grid", "drop", { dataTransfer });
  await shows("reports", "1 invalid");
  assert.equal(await page.locator("#reports bdi").textContent(), `${markup}.txt`);
  assert.equal(await page.locator("#reports code").first().textContent(), `0 1 2 3 # ${markup}`);
  assert.equal(await page.locator("img[src=x]").count(), 0);
});

test("a paste of 100 MB is graded, and stays out of the box", async () => {
  await load(PAGE, "#grade");
  const all = `${queens(["list", 10])}\n`;
  const times = Math.ceil(100e6 / all.length);
  await paste(all, times);
  await shows("reports", `Each solution comes ${times} times`);
  assert.equal(await page.inputValue("#output"), "");
  await paste("x", 100e6);
  await shows("reports", "unreadable");
  assert.ok((await text("reports")).length < 1000);
});

test("a huge solution is checked, and drawn as dots", async () => {
  await load(PAGE, "#grade");
  await page.selectOption("#scope", "each");
  await paste(queens(["solve", 50_000]));
  await shows("reports", "1 board: 1 solution");
  assert.equal(await page.locator("#reports img").count(), 1);
  await page.selectOption("#scope", "all");
  await shows("reports", "the limit is 32");
});
