// From a report's chart (see html_data.cpp) to a Chart.js configuration, with the height that it wants.
"use strict";

const reportData = JSON.parse(document.getElementById("data").textContent);
const pointStyles = ["circle", "rect", "triangle", "rectRot"];

// Past the palette's end the colours come round again, paler.
function seriesColour(index) {
  const { colours } = reportData;
  const paleness = 1 - 0.45 ** Math.floor(index / colours.length);
  const pale = channels(colours[index % colours.length]).map((level) => Math.round(level + (255 - level) * paleness));
  return `#${pale.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}

const labelColours = (spec, series) => spec.faded.map((faded) => (faded ? "#b4bac0" : seriesColour(series)));
const allPoints = (spec) => spec.series.flatMap((series) => series.points).filter((point) => point.value !== null);
const inHundredths = (spec) => spec.unit === "percent" || spec.unit === "points";
const axisTitle = (text) => ({ display: text !== "", text });

function scaleText(spec, value) {
  const number = Number((inHundredths(spec) ? value * 100 : value).toPrecision(10));
  const sign = number > 0 && (spec.unit === "points" || spec.unit === "change") ? "+" : "";
  return `${sign}${number}${{ percent: "%", points: " pts" }[spec.unit] ?? ""}`;
}

// The least and greatest of the values, or of their intervals too, and of any further numbers.
function extent(spec, { intervals = true, also = [] } = {}) {
  const ends = allPoints(spec).flatMap((point) => (intervals ? [point.value, point.low, point.high] : [point.value]));
  const numbers = [...ends, ...also].filter((number) => number !== null);
  return [numbers.reduce((a, b) => Math.min(a, b)), numbers.reduce((a, b) => Math.max(a, b))];
}

function valueAxis(spec, ...also) {
  const [suggestedMin, suggestedMax] = extent(spec, { also: [spec.reference, ...also] });
  return {
    type: "linear",
    beginAtZero: false,
    suggestedMin,
    suggestedMax,
    title: axisTitle(spec.valueTitle),
    ticks: { maxTicksLimit: 8, maxRotation: 0, autoSkipPadding: 12, callback: (value) => scaleText(spec, value) },
  };
}

// Breaks at spaces, and only within a word that is too long, then after a dot or an underscore if it can.
function wrap(text, length) {
  const words = new RegExp(`[^ ]{1,${length}}(?: +|$)|[^ ]{1,${length - 1}}[._]|[^ ]{1,${length}}`, "gu");
  const lines = [""];
  for (const word of text.match(words) ?? []) {
    if (lines.at(-1) && lines.at(-1).length + word.trimEnd().length > length) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trim());
}

function labelAxis(spec) {
  return {
    type: "category",
    title: axisTitle(spec.labelTitle),
    grid: { display: false },
    ticks: { maxRotation: 0, autoSkipPadding: 10 },
  };
}

function commonOptions(spec) {
  const pointOf = (item) => item.dataset.points[item.dataIndex];
  const named = (item) => (spec.series.length > 1 ? `${item.dataset.label}: ` : "");
  return {
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: "index", intersect: false },
    plugins: {
      legend: {
        display: spec.series.length > 1 || spec.seriesTitle !== "",
        position: "top",
        title: axisTitle(spec.seriesTitle),
        labels: { boxWidth: 12, filter: (item, data) => "points" in data.datasets[item.datasetIndex] },
      },
      tooltip: {
        filter: (item) => "points" in item.dataset,
        callbacks: {
          title: ([item]) => (item ? [spec.labelTitle, spec.labels[item.dataIndex]].filter(Boolean).join(": ") : ""),
          label: (item) => named(item) + pointOf(item).text,
        },
      },
    },
  };
}

function legendHeight(spec, width) {
  if (spec.series.length < 2 && spec.seriesTitle === "") return 0;
  const length = spec.series.reduce((sum, series) => sum + 32 + 6.5 * series.name.length, 0);
  return 10 + 24 * Math.ceil(length / (0.85 * width)) + (spec.seriesTitle ? 16 : 0);
}

function barDatasets(spec, style = () => ({})) {
  return spec.series.map(({ name, points }, index) => ({
    label: name,
    points,
    data: points.map((point) => point.value),
    backgroundColor: spec.faded.includes(true) ? labelColours(spec, index) : seriesColour(index),
    ...style(points, index),
  }));
}

// Labels down the left, where names have room.
function flatChart(spec, width, { type = "bar", datasets, x, plugins, rowHeight = 28 }) {
  const labels = spec.labels.map((label) => wrap(label, Math.max(12, Math.floor(width / 19))));
  const deepest = Math.max(...labels.map((lines) => lines.length));
  const labelWidth = (context) => labels.flat().reduce((widest, line) => Math.max(widest, textWidth(context, line)), 0);
  const title = wrap(spec.labelTitle, Math.max(20, 4 * labels.length)).filter(Boolean);
  const options = { ...commonOptions(spec), indexAxis: "y" };
  options.interaction.axis = "y";
  options.layout = { padding: { right: plugins.includes(valuesBeside) ? 72 : 8 } };
  options.scales = {
    x,
    y: {
      type: "category",
      offset: true,
      title: { display: title.length > 0, text: title },
      // Chart.js gives an axis at most half the width, and would then draw the title over the labels.
      afterFit: (axis) => (axis.width = labelWidth(axis.ctx) + 14 + (title.length && 15 * title.length + 8)),
      grid: { display: false },
      ticks: { autoSkip: false, color: ink },
    },
  };
  const height = labels.length * Math.max(rowHeight, 15 * deepest + 6) + 60 + legendHeight(spec, width);
  return { type, data: { labels, datasets }, options, plugins, height: Math.min(height, 12000) };
}

function uprightChart(spec, width, datasets) {
  return {
    type: "bar",
    data: { labels: spec.labels, datasets },
    options: { ...commonOptions(spec), scales: { x: labelAxis(spec), y: valueAxis(spec, 0) } },
    plugins: [referenceLine(spec.reference), whiskers],
    height: 270 + legendHeight(spec, width),
  };
}

function bars(spec, width) {
  const datasets = barDatasets(spec, () => ({ maxBarThickness: 44 }));
  if (spec.labels.every((label) => /^-?\d[\d.+-]*$/.test(label))) return uprightChart(spec, width, datasets);
  const plugins = [referenceLine(spec.reference), whiskers, valuesBeside];
  const rowHeight = Math.max(spec.labels.length < 6 ? 38 : 26, 19 * spec.series.length + 8);
  return flatChart(spec, width, { datasets, x: valueAxis(spec, 0), plugins, rowHeight });
}

function histogram(spec, width) {
  return uprightChart(
    spec,
    width,
    barDatasets(spec, () => ({ categoryPercentage: 1, barPercentage: 0.92 })),
  );
}

function shares(spec, width) {
  const datasets = barDatasets(spec, (_, index) => ({ backgroundColor: seriesColour(index) }));
  const totals = spec.labels.map((_, label) =>
    spec.series.reduce((sum, series) => sum + series.points[label].value, 0),
  );
  const x = { ...valueAxis(spec, 0), stacked: true, max: Math.abs(Math.max(...totals) - 1) < 1e-6 ? 1 : undefined };
  const config = flatChart(spec, width, {
    datasets,
    x,
    plugins: [valuesInside],
    rowHeight: spec.labels.length < 3 ? 60 : 36,
  });
  config.options.scales.y.stacked = true;
  return config;
}

function differences(spec, width) {
  const datasets = barDatasets(spec, () => ({
    showLine: false,
    pointRadius: 5,
    pointHoverRadius: 7,
    pointBorderWidth: 0,
    clip: false,
  }));
  return flatChart(spec, width, {
    type: "line",
    datasets,
    x: valueAxis(spec, 0),
    plugins: [referenceLine(0), whiskers, valuesBeside],
  });
}

// The second end's bars are thinner, so that both show when they point the same way.
function tornado(spec, width) {
  const centre = spec.reference ?? 0;
  const datasets = barDatasets(spec, (_, index) => ({
    base: centre,
    grouped: false,
    order: -index,
    whiskerShift: index === 0 ? -4 : 4,
    barPercentage: index === 0 ? 0.95 : 0.65,
    backgroundColor: seriesColour(index),
  }));
  const config = flatChart(spec, width, {
    datasets,
    x: valueAxis(spec, centre),
    plugins: [referenceLine(centre), whiskers],
  });
  config.options.plugins.legend.reverse = true;
  return config;
}

// A band is two lines that nobody sees, with the space between them filled.
function curveDatasets(spec, { name, points }, index) {
  const colour = seriesColour(index);
  const line = (key) => ({
    data: points.map((point, label) => ({ x: spec.positions?.[label] ?? label, y: point[key] })),
    segment: { borderJoinStyle: () => "round" }, // keeps Chart.js from using a Path2D, which SvgCanvas cannot read
  });
  const edge = { borderWidth: 0, pointRadius: 0, pointHoverRadius: 0, backgroundColor: `${colour}30` };
  const curve = {
    ...line("value"),
    label: name,
    points,
    borderColor: colour,
    backgroundColor: colour,
    borderWidth: 2,
    pointStyle: pointStyles[index % pointStyles.length],
    pointRadius: points.length > 40 ? 0 : 3,
  };
  return [curve, { ...line("low"), ...edge, fill: "+1" }, { ...line("high"), ...edge }];
}

function curves(spec, width) {
  const options = commonOptions(spec);
  const whole = spec.positions?.every(Number.isInteger);
  const numbers = {
    type: "linear",
    bounds: "data",
    ticks: { precision: whole ? 0 : undefined, maxRotation: 0, includeBounds: false },
  };
  options.scales = { x: { ...labelAxis(spec), ...(spec.positions ? numbers : { offset: true }) }, y: valueAxis(spec) };
  Object.assign(options.plugins.legend.labels, { usePointStyle: true, boxHeight: 7 });
  options.plugins.legend.onClick = (_, { datasetIndex, hidden }, { chart }) => {
    for (const part of [0, 1, 2]) chart.setDatasetVisibility(datasetIndex + part, hidden);
    chart.update();
  };
  const datasets = spec.series.flatMap((series, index) => curveDatasets(spec, series, index));
  return {
    type: "line",
    data: { labels: spec.positions ? [] : spec.labels, datasets },
    options,
    plugins: [referenceLine(spec.reference)],
    height: 300 + legendHeight(spec, width),
  };
}
