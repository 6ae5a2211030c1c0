// Pointing at a chart's points, by finger, mouse or arrow keys. Their words come from the chart's table.

/** @typedef {[place: number, row: number, column: number, x: number, y: number]} Point */

/** By key: how far along the line, and how many lines down. */
const MOVES = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
  ["PageUp", [10, 0]],
  ["PageDown", [-10, 0]],
  ["Home", [-Infinity, 0]],
  ["End", [Infinity, 0]],
]);

/** @param {HTMLElement} plot @returns {Point[][]} */
const linesOf = (plot) => JSON.parse(plot.dataset.points ?? "[]");

/** @param {HTMLElement} plot */
const tableOf = (plot) => /** @type {HTMLTableElement} */ (plot.closest("figure")?.querySelector("table"));

/** @param {HTMLElement} plot @param {Point} point */
const cellOf = (plot, [, row, column]) => tableOf(plot).rows[row + 1].cells[column + 1];

/**
 * The nearest point along the axis, and among those the nearest line.
 * @param {HTMLElement} plot
 * @param {MouseEvent} event
 */
function nearest(plot, { clientX, clientY }) {
  const { left, top, width, height } = /** @type {Element} */ (plot.firstElementChild).getBoundingClientRect();
  const [x, y] = [(100 * (clientX - left)) / width, (100 * (clientY - top)) / height];
  const distance = (/** @type {Point} */ it) => 1000 * Math.abs(it[3] - x) + Math.abs(it[4] - y);
  return linesOf(plot)
    .flat()
    .reduce((best, it) => (distance(it) < distance(best) ? it : best));
}

/**
 * Marks a point and puts it into words, or with none goes back to the reader's own.
 * @param {HTMLElement} plot
 * @param {Point} [point]
 */
function pointAt(plot, point) {
  plot.querySelector(".rw-cursor")?.remove();
  const reading = plot.closest("figure")?.querySelector(".rw-reading [aria-live]");
  if (!point) return reading?.replaceChildren();
  const cursor = document.createElementNS("http://www.w3.org/2000/svg", "circle");
  const attributes = { class: "rw-cursor", cx: `${point[3]}%`, cy: `${point[4]}%`, r: 5, "data-place": point[0] };
  for (const [name, value] of Object.entries(attributes)) cursor.setAttribute(name, String(value));
  plot.firstElementChild?.append(cursor);
  const [{ rows }, cell] = [tableOf(plot), cellOf(plot, point)];
  const line = rows[0].cells.length > 2 ? `, ${rows[0].cells[point[2] + 1].textContent}` : "";
  const where = `${rows[0].cells[0].textContent} ${rows[point[1] + 1].cells[0].textContent}${line}`;
  reading?.replaceChildren(`${where} → ${cell.title || cell.textContent}`);
}

/**
 * The point that a key leads to, from the one that is marked or else from the reader's own.
 * @param {HTMLElement} plot
 * @param {number[]} move
 */
function moved(plot, [along, down]) {
  const [lines, marked] = [linesOf(plot), plot.querySelector(".rw-cursor")?.getAttribute("data-place")];
  const isHere = (/** @type {Point} */ it) => (marked ? String(it[0]) === marked : cellOf(plot, it).ariaCurrent);
  const from = lines.findIndex((it) => it.some(isHere));
  if (from < 0) return lines[0][0];
  const line = lines[Math.max(0, Math.min(lines.length - 1, from + down))];
  return line[Math.max(0, Math.min(line.length - 1, lines[from].findIndex(isHere) + along))];
}

/**
 * @param {import("../runtime/element.js").RuleElement} panel
 * @param {(place: number) => void} load
 */
export function followPlot(panel, load) {
  /** @param {string} type @param {(plot: HTMLElement, event: any) => void} listener */
  const on = (type, listener) =>
    panel.listen(panel, type, (event) => {
      const plot = event.target.closest("[data-points]");
      if (plot && !panel.ariaBusy) listener(plot, event);
    });
  /** A gap is only read out. @param {HTMLElement} plot @param {Point} point */
  const choose = (plot, point) => (cellOf(plot, point).title ? pointAt(plot, point) : load(point[0]));

  on("pointermove", (plot, event) => pointAt(plot, nearest(plot, event)));
  on("pointerout", (plot, event) => event.pointerType === "mouse" && pointAt(plot));
  on("focusout", (plot) => pointAt(plot));
  on("click", (plot, event) => choose(plot, nearest(plot, event)));
  on("keydown", (plot, event) => {
    const move = MOVES.get(event.key);
    if (!move && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (move) pointAt(plot, moved(plot, move));
    else choose(plot, moved(plot, [0, 0]));
  });
}
