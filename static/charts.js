// Draws the charts that py/armorlab/views/charts.py describes, and gives each its table and downloads.
import { download } from "./download.js";
import { library } from "./libraries.js";

const HEIGHT = 230;
const drawn = new WeakMap();
let Plot;
const plotLoaded = library("plot").then((loaded) => (Plot = loaded));

const specOf = (figure) => JSON.parse(figure.dataset.chart);
const shown = (spec, y) => (spec.percent ? `${(100 * y).toFixed(y > 0 && y < 0.001 ? 3 : 1)}%` : y.toFixed(2));
const pointsOf = (spec) => spec.series.flatMap(({ name, color, points }) => points.map(([x, y]) => ({ name, color, x, y })));

function marks(spec, points) {
  const title = (point) => `${spec.x_label.split(" (")[0]} ${point.x}\n${point.name}: ${shown(spec, point.y)}`;
  if (spec.kind === "lines") {
    return [
      Plot.lineY(points, { x: "x", y: "y", z: "name", stroke: "color", strokeWidth: 2 }),
      Plot.tip(points, Plot.pointer({ x: "x", y: "y", title })),
    ];
  }
  const step = Math.min(...points.slice(1).map((point, index) => point.x - points[index].x), points.length > 1 ? Infinity : 1);
  const half = step * (points.length > 60 ? 0.5 : 0.42);
  return [
    Plot.rectY(points, { x1: (point) => point.x - half, x2: (point) => point.x + half, y: "y", fill: "color" }),
    Plot.tip(points, Plot.pointerX({ x: "x", y: "y", title })),
  ];
}

function plot(spec, width) {
  const points = pointsOf(spec);
  const span = points.length ? points.at(-1).x - points[0].x : 0;
  const svg = Plot.plot({
    width,
    height: HEIGHT,
    marginLeft: 46,
    marginTop: 26,
    marginBottom: 40,
    style: { fontSize: "12px", fontFamily: "inherit" },
    color: { type: "identity" },
    x: { label: spec.x_label, labelAnchor: "center", labelArrow: false, tickFormat: "d", ticks: Math.max(1, Math.min(span, width / 50)) },
    y: { label: spec.y_label, labelArrow: false, grid: true, ticks: 5, zero: true, tickFormat: spec.percent ? "~%" : undefined },
    marks: [...marks(spec, points), Plot.ruleY([0])],
  });
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", `${spec.title}. Its values are in the table below.`);
  for (const group of svg.querySelectorAll("g[aria-label]")) group.removeAttribute("aria-label");
  return svg;
}

function rowsOf(spec) {
  const values = spec.series.map(({ points }) => new Map(points));
  const xs = [...new Set(pointsOf(spec).map(({ x }) => x))].sort((a, b) => a - b);
  return [[spec.x_label, ...spec.series.map(({ name }) => name)], ...xs.map((x) => [x, ...values.map((ys) => ys.get(x))])];
}

function tableOf(spec) {
  const table = document.createElement("table");
  rowsOf(spec).forEach((cells, row) =>
    table.insertRow().append(
      ...cells.map((value, column) =>
        Object.assign(document.createElement(row && column ? "td" : "th"), {
          textContent: row && column && value !== undefined ? shown(spec, value) : value,
          scope: row ? "row" : "col",
        }),
      ),
    ),
  );
  const frame = Object.assign(document.createElement("div"), { className: "table", tabIndex: 0, role: "group", ariaLabel: spec.title });
  frame.append(table);
  return frame;
}

function draw(figure) {
  const area = figure.querySelector(".plot");
  const tableIsOpen = figure.querySelector("details").open;
  const state = `${area.clientWidth} ${tableIsOpen} ${figure.dataset.chart}`;
  if (!area.clientWidth || drawn.get(area) === state) return;
  drawn.set(area, state);
  const spec = specOf(figure);
  area.replaceChildren(spec.series.some(({ points }) => points.length) ? plot(spec, area.clientWidth) : "Nothing to draw.");
  figure.querySelector(".chart-table").replaceChildren(...(tableIsOpen ? [tableOf(spec)] : []));
}

export function drawCharts(root) {
  if (Plot) root.querySelectorAll("[data-chart]").forEach(draw);
  else plotLoaded.then(() => drawCharts(root));
}

function asSvg(spec) {
  const svg = plot(spec, 720);
  Object.assign(svg.style, { color: "#1c2230", background: "white", fontFamily: "system-ui, sans-serif" });
  return new XMLSerializer().serializeToString(svg);
}

async function asPng(spec) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(asSvg(spec))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

const asText = (cell) => (typeof cell === "string" && /^\s*[=+\-@]/.test(cell) ? `'${cell}` : cell);
const asCsv = (spec) => `\ufeff${d3.csvFormatRows(rowsOf(spec).map((row) => row.map(asText)))}\n`;
const FORMATS = { CSV: ["text/csv", asCsv], SVG: ["image/svg+xml", asSvg], PNG: ["image/png", asPng] };

export function watchCharts() {
  addEventListener("resize", () => drawCharts(document.body));
  document.addEventListener("toggle", ({ target }) => target.closest("[data-chart]") && drawCharts(document.body), true);
  document.addEventListener("click", async ({ target }) => {
    const format = target.dataset?.download;
    if (!format) return;
    await plotLoaded;
    const spec = specOf(target.closest("[data-chart]"));
    const [type, write] = FORMATS[format];
    download(`${spec.title.toLowerCase().replace(/\W+/g, "-")}.${format.toLowerCase()}`, type, await write(spec));
  });
}
