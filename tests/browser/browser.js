// A real browser, which must report no error and make no request, and the command to compare it with.
// QUEENS names the command's binary, PAGE the file that `cargo page` wrote, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const PAGE = process.env.PAGE ?? "queens.html";
export const folder = mkdtempSync(join(tmpdir(), "queens-"));
const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
export const page = await browser.newPage({ hasTouch: true });
page.setDefaultTimeout(90_000);

const problems = [];
page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
page.on("pageerror", (error) => problems.push(error.message));
page.on("dialog", (dialog) => problems.push(dialog.message()));
page.on(
  "request",
  (request) => request.isNavigationRequest() || /^(data|blob):/.test(request.url()) || problems.push(request.url()),
);
afterEach(() => assert.deepEqual(problems.splice(0), []));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** The command's output. Status 1 is an answer too. */
export function queens(words, input = "") {
  const { status, stdout, stderr } = spawnSync(process.env.QUEENS ?? "target/debug/queens", words.map(String), {
    encoding: "utf8",
    input,
    maxBuffer: 1 << 30,
  });
  assert.ok(status === 0 || status === 1, stderr);
  return stdout.trim();
}

export async function load(path, link = "") {
  await page.goto("about:blank");
  await page.goto(pathToFileURL(path).href + link);
}

/** Follows a link within the page that is open, which is quicker than loading it again. */
export function follow(link) {
  const go = (link) =>
    new Promise((done) => (addEventListener("hashchange", () => done(), { once: true }), (location.hash = link)));
  return page.evaluate(go, link);
}

export const text = (id) => page.locator(`#${id}`).textContent();
export const shows = (id, wanted) => page.locator(`#${id}`).filter({ hasText: wanted }).waitFor();

export async function enter(id, value) {
  await page.fill(`#${id}`, String(value));
  await page.keyboard.press("Enter");
}

export async function assertAccessible() {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}: ${nodes[0].failureSummary}`),
    [],
  );
}

/** Whether all of an element is in the window, and not under the player's controls. */
export function isInView(selector) {
  return page.locator(selector).evaluate((element) => {
    const { top, left, right, bottom, height } = element.getBoundingClientRect();
    const controls = document.querySelector(".controls");
    const floor = controls.checkVisibility() && !controls.contains(element) ? controls.getBoundingClientRect().top : innerHeight;
    return height > 0 && top >= 0 && left >= 0 && right <= innerWidth + 0.5 && bottom <= floor + 0.5;
  });
}
