// A chart as SVG, by Observable Plot: for the page, or as a picture that stands by itself.
import { cellText, chooser, pointsOf, shading, shown, xName } from "./charts-table.js";

const STYLE = { fontSize: "12px", fontFamily: "inherit" };
const REACH = 30; // How many pixels from a point a click or the pointer may be.
const DASHES = ["none", "7 3", "2 3", "10 3 2 3"];
const PICTURE = { width: 900, height: 420, margin: 16, line: 20 };

const color = ({ series }) => series.color;
const heading = (spec, x) => `${spec.x_label.split(" (")[0]}${spec.x_names.length ? ":" : ""} ${xName(spec, x)}`;

function barMarks(spec, points) {
  const step = Math.min(...points.slice(1).map((point, index) => point.x - points[index].x), points.length > 1 ? Infinity : 1);
  const half = step * (points.length > 60 ? 0.5 : 0.42);
  const title = ({ series, x, y }) => `${heading(spec, x)}\n${series.name}: ${shown(spec, y)}`;
  return [
    Plot.rectY(points, { x1: (point) => point.x - half, x2: (point) => point.x + half, y: "y", fill: color }),
    Plot.tip(points, Plot.pointerX({ x: "x", y: "y", title })),
  ];
}

// Variants often agree. A line that runs along an earlier one is dashed, so that both still show.
function dashOf(spec, series) {
  const ys = new Map(series.points);
  const near = d3.max(ys.values()) / 100;
  const runsAlong = ({ points }) => points.filter(([x, y]) => Math.abs(y - ys.get(x)) <= near).length > points.length / 2;
  return DASHES[spec.series.slice(0, spec.series.indexOf(series)).filter(runsAlong).length % DASHES.length];
}

function lineMarks(spec, points) {
  const atX = d3.group(points, ({ x }) => x);
  const title = ({ series, x }) => {
    const values = d3.sort(atX.get(x), ({ y }) => -y).map((one) => `${one.series === series ? "▸ " : ""}${one.series.name}: ${shown(spec, one.y)}`);
    return [heading(spec, x), ...values].join("\n");
  };
  const lines = spec.series.map((series) => {
    const ys = new Map(series.points);
    const withGaps = spec.x_names.length ? spec.x_names.map((_, x) => [x, ys.get(x)]) : series.points;
    return Plot.line(withGaps, { stroke: series.color, strokeWidth: series.chosen ? 3.5 : 2, strokeDasharray: dashOf(spec, series) });
  });
  const now = spec.now === null ? [] : [spec.now];
  return [
    Plot.ruleX(now, { strokeDasharray: "3 3" }),
    Plot.text(now, { x: (x) => x, text: () => "now", frameAnchor: "top", dy: -14 }),
    lines,
    spec.action ? Plot.dot(points, { x: "x", y: "y", fill: color, r: 3 }) : null,
    Plot.dot(points, Plot.pointer({ x: "x", y: "y", stroke: color, r: 6, strokeWidth: 2, maxRadius: REACH })),
    Plot.tip(points, Plot.pointer({ x: "x", y: "y", title, maxRadius: REACH, lineWidth: 40, lineHeight: 1.25 })),
  ];
}

function xAxis(spec, points, width) {
  const axis = { label: spec.x_label, labelAnchor: "center", labelArrow: false };
  const names = spec.x_names;
  if (!names.length) {
    const [least, most] = d3.extent(points, ({ x }) => x);
    return { ...axis, tickFormat: "d", ticks: Math.max(1, Math.min(most - least, width / 50)) };
  }
  const areWords = names.some((name) => name.length > 5);
  const every = areWords ? 1 : Math.ceil((34 * names.length) / width);
  const ticks = d3.range(0, names.length, every);
  return { ...axis, domain: [0, names.length - 1], inset: 10, ticks, tickFormat: (x) => names[x], tickRotate: areWords ? -45 : 0 };
}

function chooseOnClick(svg, spec, points) {
  const [across, up] = [svg.scale("x"), svg.scale("y")];
  svg.style.cursor = "pointer";
  svg.addEventListener("click", (event) => {
    const [left, top] = d3.pointer(event, svg);
    const distance = ({ x, y }) => Math.hypot(across.apply(x) - left, up.apply(y) - top);
    const nearest = d3.least(points, distance);
    if (distance(nearest) > REACH) return;
    const button = svg.parentElement.appendChild(chooser(spec, nearest));
    button.click();
    button.remove();
  });
}

export function plot(spec, width, height) {
  // Of points that coincide, the first takes the pointer.
  const points = pointsOf(spec).sort((one, other) => other.series.chosen - one.series.chosen);
  const x = xAxis(spec, points, width);
  const marginBottom = x.tickRotate ? 96 : 40;
  const svg = Plot.plot({
    width,
    height,
    marginLeft: x.tickRotate ? 54 : 46,
    marginTop: spec.now === null ? 26 : 40,
    marginBottom,
    style: STYLE,
    color: { type: "identity" },
    x: { ...x, labelOffset: marginBottom - 6 }, // Any lower, and the label's descenders are clipped.
    y: {
      label: spec.y_label,
      labelArrow: false,
      grid: true,
      ticks: 5,
      domain: [0, Math.min(d3.max(points, ({ y }) => y) || 1, spec.percent ? 1 : Infinity)],
      nice: 5,
      tickFormat: spec.percent ? "~%" : undefined,
    },
    marks: [Plot.ruleY([0]), (spec.kind === "lines" ? lineMarks : barMarks)(spec, points)],
  });
  if (spec.action) chooseOnClick(svg, spec, points);
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", `${spec.title}. Its values are in the table below.`);
  for (const group of svg.querySelectorAll("g[aria-label]")) group.removeAttribute("aria-label");
  return svg;
}

function gridPlot(spec, width) {
  const [points, shade] = [pointsOf(spec), shading(spec)];
  const place = { x: ({ x }) => xName(spec, x), y: ({ series }) => series.name };
  const fill = (point) => d3.interpolateRgb("white", shade(point)[0])(shade(point)[1]);
  return Plot.plot({
    width,
    height: 100 + 20 * spec.series.length,
    marginLeft: 170,
    marginRight: 40,
    marginTop: 90,
    padding: 0.04,
    style: STYLE,
    color: { type: "identity" },
    x: { domain: spec.x_names, axis: "top", tickRotate: -40, label: spec.x_label },
    y: { domain: spec.series.map(({ name }) => name), label: spec.y_label },
    marks: [Plot.cell(points, { ...place, fill }), Plot.text(points, { ...place, text: (point) => cellText(spec, point) })],
  });
}

/** With its title and legend drawn in, dark on white. */
export function picture(spec) {
  const { width, height, margin, line } = PICTURE;
  const svg = d3.create("svg").attr("font-family", "system-ui, sans-serif").attr("font-size", 12).attr("color", "#1c2230");
  svg.append("rect").attr("width", "100%").attr("height", "100%").attr("fill", "white");
  let top = margin;
  const write = (text, indent = 0) => svg.append("text").text(text).attr("x", margin + indent).attr("y", (top += line) - 6);
  write(spec.title).attr("font-size", 16).attr("font-weight", 600);
  for (const words of spec.note.match(/\S.{0,130}(?=\s|$)/g) ?? []) write(words);
  for (const series of spec.kind === "lines" ? spec.series : []) {
    svg.append("rect").attr("x", margin).attr("y", top + 5).attr("width", 10).attr("height", 10).attr("fill", series.color);
    write(series.name, 16);
  }
  const drawing = spec.kind === "grid" ? gridPlot(spec, width) : plot(spec, width, height);
  svg.append(() => drawing).attr("x", margin).attr("y", top + 6);
  return svg.attr("width", width + 2 * margin).attr("height", top + Number(drawing.getAttribute("height")) + margin).node();
}
