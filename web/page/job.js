// Work for the library. It runs in a worker, so the page never waits, and it shows its progress if it is slow.

import { byId, element } from "../../src/picture/page/dom.js";
import { duration } from "../../src/picture/page/figures.js";
import { asSentence } from "./wording.js";

/**
 * @template Answer
 * @typedef {object} Task
 * @property {string} doing What it is, as in "Counting".
 * @property {object} request One of those in `src/lib.rs`.
 * @property {Blob} [file] For it to read.
 * @property {(answer: Answer, written: Blob) => void} done
 * @property {(part: Answer) => void} [news] Hears of a part of the answer, before the rest is known.
 * @property {() => void} [failed] Hears of an error or of the Cancel button, which the job shows by itself.
 * @property {() => void} [again] What "Start again" does after that button, if not just the same task.
 */

const MILLISECONDS_UNTIL_SLOW = 250;
/** A worker never gives memory back, so one that has worked this long is replaced. */
const MILLISECONDS_UNTIL_LARGE = 2000;
/** Before so many seconds, the pace says little about the time that is left. */
const SECONDS_UNTIL_STEADY = 2;

const workerScript = URL.createObjectURL(new Blob([byId("worker").textContent ?? ""], { type: "text/javascript" }));
const compiledLibrary = (async () => {
  const packed = Uint8Array.from(atob(byId("library").textContent ?? ""), (byte) => byte.charCodeAt(0));
  const bytes = new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
  return WebAssembly.compile(await bytes.arrayBuffer());
})().catch(() => null);

/** One task at a time. A new one takes the place of the one under way. */
export class Job {
  /** @type {Worker | undefined} */
  worker;
  /** @type {Task<any> | undefined} */
  task;
  timer = 0;

  /** @param {string} id The element that shows its progress and its errors. */
  constructor(id) {
    this.place = byId(id);
  }

  /**
   * @template Answer
   * @param {Task<Answer>} task
   */
  async run(task) {
    this.stop();
    this.task = task;
    const worker = (this.worker ??= new Worker(workerScript));
    const [bar, words, start] = [document.createElement("progress"), element("span", `${task.doing}…`), performance.now()];
    bar.setAttribute("aria-label", task.doing);
    words.setAttribute("aria-live", "off");
    const cancel = () =>
      this.fail(task, `${task.doing} was cancelled.`, jobButton("Start again", task.again ?? (() => this.run(task))));
    this.timer = setTimeout(() => this.place.replaceChildren(words, bar, jobButton("Cancel", cancel)), MILLISECONDS_UNTIL_SLOW);

    worker.onerror = () => this.fail(task, "This browser would not start the page's worker.");
    worker.onmessage = ({ data }) => {
      const milliseconds = performance.now() - start;
      if (this.task !== task) return;
      if ("error" in data) return this.fail(task, asSentence(data.error));
      if ("news" in data) return task.news?.(data.news);
      if ("fraction" in data) {
        bar.value = Math.min(data.fraction || 0, 1);
        words.textContent = `${task.doing}… ${timeLeft(bar.value, milliseconds / 1000)}`;
        return;
      }
      if (milliseconds < MILLISECONDS_UNTIL_LARGE) this.task = undefined;
      this.stop();
      task.done(data.answer, data.written);
    };
    const library = await compiledLibrary;
    if (this.task !== task) return;
    if (!library) return this.fail(task, "This page needs WebAssembly with vectors, as browsers have had since 2023.");
    worker.postMessage({ library, request: JSON.stringify(task.request), file: task.file });
  }

  /** Ends any task without a word. A worker that is busy hears nothing, so it is ended too. */
  stop() {
    if (this.task) {
      this.worker?.terminate();
      this.worker = this.task = undefined;
    }
    clearTimeout(this.timer);
    this.place.replaceChildren();
  }

  /**
   * @param {Task<any>} task
   * @param {string} message
   * @param {HTMLElement} [button]
   */
  fail(task, message, button) {
    const hadFocus = this.place.contains(document.activeElement);
    this.stop();
    this.place.append(element("span", message, button ? "" : "problem"), button ?? "");
    if (hadFocus) button?.focus();
    task.failed?.();
  }
}

/**
 * @param {string} text
 * @param {() => void} onclick
 */
function jobButton(text, onclick) {
  return Object.assign(element("button", text), { type: "button", onclick });
}

/**
 * @param {number} fraction
 * @param {number} seconds
 */
function timeLeft(fraction, seconds) {
  const left = (seconds * (1 - fraction)) / fraction;
  return seconds > SECONDS_UNTIL_STEADY && left >= 1 && left < Infinity ? `about ${duration(left)} left` : "";
}
