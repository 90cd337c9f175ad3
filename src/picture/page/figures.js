// Numbers and squares in words.

/** @import { Square } from "./board.js" */

/** @param {number} number */
export function figure(number) {
  return number < 1e12 ? Math.round(number).toLocaleString("en") : powerOfTen(number);
}

/** @param {number} number */
export function powerOfTen(number) {
  const [digits, power] = number.toExponential(1).split("e+");
  return `${digits} × 10${[...power].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("")}`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function plural(number, noun) {
  return `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const units = Object.entries({ year: 31_557_600, day: 86_400, hour: 3600, minute: 60, second: 1 });
  const unit = units.find(([, length]) => seconds >= length);
  return unit ? plural(Math.round(seconds / unit[1]), unit[0]) : "under a second";
}

/**
 * @param {Square} square
 * @param {number} base The number of the first row and column.
 */
export function nameOf([row, column], base) {
  return `${row + base},${column + base}`;
}
