// Set-up for drawing in the page's colours, sharp on any screen.

/**
 * Clears the canvas. One unit of its pen is one pixel of CSS.
 * @param {HTMLCanvasElement} canvas
 */
export function blankCanvas(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  const style = getComputedStyle(canvas);
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`);
  /** @type {(path: Path2D, name: string, lineWidth: number) => void} */
  const stroke = (path, name, lineWidth) => Object.assign(pen, { strokeStyle: colour(name), lineWidth }).stroke(path);
  /** @type {(path: Path2D, name: string) => void} */
  const fill = (path, name) => Object.assign(pen, { fillStyle: colour(name) }).fill(path);
  /** @type {(text: string, x: number, y: number) => void} */
  const write = (text, x, y) =>
    Object.assign(pen, {
      fillStyle: colour("soft"),
      font: "13px system-ui, sans-serif",
      textAlign: "right",
      textBaseline: "middle",
    }).fillText(text, x, y);
  return { width, height, stroke, fill, write };
}

/**
 * @param {number[]} centre
 * @param {number} radius
 */
export function dot([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}
