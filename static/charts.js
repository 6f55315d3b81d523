// Keeps the charts that py/armorlab/views/charts.py describes drawn, each with its table and downloads.
import { plot, picture } from "./charts-plot.js";
import { rowsOf, tableOf } from "./charts-table.js";
import { download } from "./download.js";
import { library } from "./libraries.js";

const drawn = new WeakMap();
let isLoaded = false;
const loadPlot = () => library("plot").then(() => (isLoaded = true));
// Plot would compete with Python for the processor, so it waits, unless Python itself is waiting for the network.
const mayLoad = ({ state, slow }) => state !== "loading" || slow !== undefined;

const specOf = (figure) => JSON.parse(figure.dataset.chart);

// A table is made anew, so the place that the user had reached in it is carried over.
function showTable(area, spec) {
  const before = area.firstElementChild;
  const [left, top] = [before?.scrollLeft, before?.scrollTop];
  const focused = area.contains(document.activeElement) && document.activeElement.dataset.arg;
  area.replaceChildren(tableOf(spec));
  area.firstElementChild.scrollTo(left, top);
  if (focused) [...area.querySelectorAll("button")].find(({ dataset }) => dataset.arg === focused)?.focus();
}

function draw(figure, width) {
  const area = figure.querySelector(".plot");
  const tableIsOpen = figure.querySelector("details").open;
  const state = `${width} ${tableIsOpen} ${figure.dataset.chart}`;
  if (!width || drawn.get(area) === state) return;
  drawn.set(area, state);
  const spec = specOf(figure);
  if (spec.kind === "grid") return showTable(area, spec);
  const height = parseInt(getComputedStyle(area).minHeight);
  area.replaceChildren(spec.series.some(({ points }) => points.length) ? plot(spec, width, height) : "Nothing to draw.");
  if (tableIsOpen) showTable(figure.querySelector(".chart-table"), spec);
  else figure.querySelector(".chart-table").replaceChildren();
}

export function drawCharts(root) {
  if (!isLoaded) {
    if (mayLoad(document.body.dataset)) loadPlot().then(() => drawCharts(root), console.warn); // The next call retries.
    return;
  }
  const figures = [...root.querySelectorAll("[data-chart]")];
  const widths = figures.map((figure) => figure.querySelector(".plot").clientWidth); // All first, for one layout.
  figures.forEach((figure, index) => draw(figure, widths[index]));
}

const asSvg = (spec) => new XMLSerializer().serializeToString(picture(spec));

async function asPng(spec) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(asSvg(spec))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(2 * image.width, 2 * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

// A spreadsheet would run text that starts like a formula. A signed number is no danger, and stays a number.
function inert(cell) {
  if (typeof cell !== "string") return cell;
  if (/^[+−]\d+$/.test(cell)) return Number(cell.replace("−", "-"));
  return /^\s*[=+\-@]/.test(cell) ? `'${cell}` : cell;
}

const asCsv = (spec) => `\ufeff${d3.csvFormatRows(rowsOf(spec).map((row) => row.map(inert)))}\n`;
const FORMATS = { CSV: ["text/csv", asCsv], SVG: ["image/svg+xml", asSvg], PNG: ["image/png", asPng] };

export function watchCharts() {
  const attributeFilter = ["data-state", "data-slow"];
  new MutationObserver(() => drawCharts(document.body)).observe(document.body, { attributeFilter });
  addEventListener("resize", () => drawCharts(document.body));
  document.addEventListener("toggle", ({ target }) => target.closest("[data-chart]") && drawCharts(document.body), true);
  document.addEventListener("click", async ({ target }) => {
    const format = target.dataset?.download;
    if (!format) return;
    await loadPlot();
    const spec = specOf(target.closest("[data-chart]"));
    const [type, write] = FORMATS[format];
    download(`${spec.title.toLowerCase().replace(/\W+/g, "-")}.${format.toLowerCase()}`, type, await write(spec));
  });
}
