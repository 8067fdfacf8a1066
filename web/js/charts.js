// Each element that has a `data-chart` is drawn here. Every figure in it comes from Python.
import {
  BarController,
  BarElement,
  Chart,
  Filler,
  Interaction,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";

Chart.register(BarController, BarElement, Filler, Legend, LinearScale);
Chart.register(LineController, LineElement, PointElement, Tooltip);

// A finger anywhere above a step reads that step, though the next one's point may be nearer.
Interaction.modes.step = (chart, { x }) => {
  const tapped = chart.scales.x.getValueForPixel(x);
  const index = Math.max(0, chart.options.places.filter((place) => place <= tapped).length - 1);
  return chart
    .getSortedVisibleDatasetMetas()
    .map((meta) => ({ element: meta.data[index], datasetIndex: meta.index, index }))
    .filter(({ datasetIndex }) => chart.data.datasets[datasetIndex].texts[index] !== OUT_OF_REACH);
};

// Dashes and marks tell the lines apart without their colours.
const DASHES = [[], [8, 4], [2, 3], [10, 3, 2, 3], [5, 5]];
const SHAPES = [
  ["circle"],
  ["rect"],
  ["triangle"],
  ["rectRot"],
  ["triangle", 180],
  ["triangle", 90],
];
const CROSSES = [["cross"], ["crossRot"], ["star"], ["line", 90]];
const MARKS = [...SHAPES, ...SHAPES, ...CROSSES];
const COLOURS = 6;
const MOST_BARS = 120;
const MOST_MARKS = 50;
const OUT_OF_REACH = "–";

const drawn = new Map();

const colour = (name) => getComputedStyle(document.body).getPropertyValue(`--${name}`).trim();

export function drawAll() {
  for (const [holder, { chart }] of drawn) {
    if (holder.contains(chart.canvas) && holder.isConnected) continue;
    chart.destroy();
    drawn.delete(holder);
  }
  for (const holder of document.querySelectorAll("[data-chart]")) draw(holder);
}

matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  for (const entry of drawn.values()) entry.source = "";
  drawAll();
});

function draw(holder) {
  const source = holder.dataset.chart;
  let chart = drawn.get(holder)?.chart;
  if (drawn.get(holder)?.source === source) return;
  const spec = JSON.parse(source);
  const data = { datasets: spec.kind === "bars" ? bars(spec) : lines(spec) };
  if (chart) {
    Object.assign(chart, { data, options: options(spec) });
    chart.update("none");
  } else {
    const canvas = holder.appendChild(document.createElement("canvas"));
    chart = new Chart(canvas, { type: "line", data, options: options(spec), plugins: [marker] });
  }
  drawn.set(holder, { chart, source });
}

function bars({ values, texts, mark }) {
  const [plain, strong] = [colour("bar"), colour("accent")];
  const shared = { label: "Chance", texts, data: values.map((y, x) => ({ x, y })) };
  if (values.length > MOST_BARS) {
    const look = { backgroundColor: plain, borderColor: strong, borderWidth: 1, pointRadius: 0 };
    return [{ ...shared, ...look, fill: true, stepped: "middle" }];
  }
  const backgroundColor = values.map((_, x) => (mark !== null && x >= mark ? strong : plain));
  return [{ ...shared, type: "bar", backgroundColor, barPercentage: 0.9, categoryPercentage: 1 }];
}

function lines({ kind, places, lines }) {
  // Many lines take turns to show their marks, so that the marks do not bury them.
  const every = Math.ceil((lines.length * places.length) / MOST_MARKS);
  return lines.map(({ label, present, values, texts, end }, index) => {
    const [pointStyle, pointRotation = 0] = MARKS[index % MARKS.length];
    const stroke = colour(`line-${index % COLOURS}`);
    const data = values.map((y, at) => ({ x: places[at], y })).filter(({ y }) => y !== null);
    // The last step runs on to the end of the gun's reach.
    const tail = data.length && end > data.at(-1).x ? [{ x: end, y: data.at(-1).y }] : [];
    return {
      label,
      texts,
      data: [...data, ...tail],
      stepped: kind === "steps" ? "before" : false,
      borderColor: stroke,
      backgroundColor: index < SHAPES.length ? stroke : colour("paper"),
      borderWidth: present ? 3.5 : 1.5,
      borderDash: DASHES[index % DASHES.length],
      pointStyle,
      pointRotation,
      pointRadius: [...data.map((_, at) => ((at + index) % every ? 0 : 4)), 0],
      pointBorderWidth: 1.5,
      pointHoverRadius: 6,
      clip: 8,
    };
  });
}

function options(spec) {
  const isBars = spec.kind === "bars";
  const color = colour("muted");
  const axis = (text, ticks) => ({
    type: "linear",
    title: { display: Boolean(text), text, color },
    ticks: { color, ...ticks },
    grid: { color: colour("hairline") },
    border: { color: colour("rule") },
  });
  const first = isBars ? 0 : spec.places[0];
  const last = isBars ? spec.values.length - 1 : (spec.end ?? spec.places.at(-1));
  const percent = isBars || spec.percent ? { callback: (y) => `${+y.toFixed(2)}%` } : {};
  const x = axis(spec.x, { precision: 0, maxRotation: 0, includeBounds: false });
  return {
    animation: false,
    maintainAspectRatio: false,
    parsing: false,
    normalized: true,
    places: spec.places,
    // A finger anywhere above a value reads it.
    interaction: { mode: spec.kind === "steps" ? "step" : "index", intersect: false },
    layout: { padding: { top: 18, right: 8 } },
    scales: {
      x: { ...x, min: first, max: last, offset: isBars, grid: { display: false } },
      y: { ...axis(spec.y, { maxTicksLimit: 6, ...percent }), beginAtZero: true },
    },
    plugins: {
      marker: { at: spec.mark, label: spec.markLabel, shift: isBars ? -0.5 : 0 },
      legend: {
        display: spec.lines?.length > 1,
        position: "bottom",
        labels: { color: colour("ink"), usePointStyle: true, boxHeight: 8, padding: 14 },
      },
      tooltip: {
        usePointStyle: true,
        displayColors: !isBars,
        callbacks: {
          title: ([{ raw, dataIndex }]) => spec.titles?.[dataIndex] ?? `${spec.x}: ${raw.x}`,
          label: ({ dataset, dataIndex }) => `${dataset.label}: ${dataset.texts[dataIndex]}`,
        },
      },
    },
  };
}

/** A labelled upright line marks the target's hit points, or the present range or AC. */
const marker = {
  id: "marker",
  afterDatasetsDraw({ ctx, chartArea, scales }, _, { at, label, shift }) {
    if (at === null) return;
    const x = scales.x.getPixelForValue(at + shift);
    ctx.save();
    ctx.strokeStyle = ctx.fillStyle = colour("ink");
    ctx.setLineDash([3, 3]);
    ctx.lineWidth = 1;
    ctx.beginPath();
    ctx.moveTo(x, chartArea.top - 2);
    ctx.lineTo(x, chartArea.bottom);
    ctx.stroke();
    ctx.font = "600 12px system-ui, sans-serif";
    ctx.textAlign = x > chartArea.right - 24 ? "right" : "center";
    ctx.fillText(label, x, chartArea.top - 6);
    ctx.restore();
  },
};
