// The search tree so far, squeezed to fit. Each leaf has a slot, and a call stands over its leaves.

import { blankCanvas, dot } from "./canvas.js";

/** @import { Trace } from "./trace.js" */

const MARGIN = 10;
const WIDEST_SLOT = 26;
/** Narrower dead ends could not be told apart, and would take too long to draw. */
const NARROWEST_DEAD_END = 2.5;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Trace} trace
 * @param {number} now
 * @param {number} levels
 */
export function drawTree(canvas, trace, now, levels) {
  const { width, height, stroke, fill } = blankCanvas(canvas);

  // A call that has only just begun takes the slot of its first leaf.
  const slots = Math.max(1, trace.leaves[now] + Number(trace.action(now) === "P"));
  const slot = Math.min(WIDEST_SLOT, (width - 2 * MARGIN) / slots);
  const left = (width - slots * slot) / 2;
  const y = (/** @type {number} */ depth) => MARGIN + (depth * (height - 2 * MARGIN)) / levels;
  const x = (/** @type {number} */ step) => {
    const first = trace.leaves[step];
    if (step > 0 && trace.action(step) !== "P") return left + (first - 0.5) * slot;
    const end = trace.end[step] > now ? slots : trace.leaves[trace.end[step]];
    return left + ((first + Math.max(first + 1, end)) / 2) * slot;
  };

  const [branches, twigs, crosses, solutions] = [new Path2D(), new Path2D(), new Path2D(), new Path2D()];
  const size = Math.max(1, Math.min(3.5, slot / 2.6));
  for (let step = 1, depth = 1; step <= now; step++) {
    const action = trace.action(step);
    if (action === "T") {
      depth--;
    } else if (action === "P" || action === "S" || slot >= NARROWEST_DEAD_END) {
      const [across, down] = [x(step), y(depth)];
      const line = action === "P" || action === "S" ? branches : twigs;
      line.moveTo(x(trace.caller[step]), y(depth - 1));
      line.lineTo(across, down);
      if (action === "P") depth++;
      else if (action === "S") solutions.addPath(new Path2D(`M${across} ${down - 6}l6 6-6 6-6-6z`));
      else
        crosses.addPath(
          new Path2D(`M${across - size} ${down - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`),
        );
    }
  }

  stroke(twigs, "rule", 1);
  stroke(branches, "branch", slot < NARROWEST_DEAD_END ? 0.7 : 1.5);
  stroke(crosses, "red", 1.3);
  fill(solutions, "green");

  const calls = [0, ...trace.calls(now)];
  const points = ("ABSR".includes(trace.action(now)) && now > 0 ? [...calls, now] : calls).map((step, depth) => [
    x(step),
    y(depth),
  ]);
  stroke(new Path2D(`M${points.join(" ")}`), "accent", 2.5);
  for (const point of points.slice(0, calls.length)) fill(dot(point, Math.min(4.5, height / levels / 3)), "accent");
}
