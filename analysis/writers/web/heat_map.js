// A heat map on Chart.js's axes: unseen points give the tooltips, and a plugin paints the cells, contour and key.
"use strict";

// From orange through white at the reference to blue, if the reference is in view; otherwise from white to blue.
function heatColours(spec, [low, high]) {
  const pale = [247, 247, 244];
  const mix = (end, share) => pale.map((level, at) => Math.round(level + (end[at] - level) * share));
  const [blue, orange] = [
    [0, 90, 150],
    [200, 90, 0],
  ];
  const { reference } = spec;
  if (reference === null || reference < low || reference > high || low === high) {
    return (value) => mix(blue, high > low ? (value - low) / (high - low) : 0.5);
  }
  const reach = Math.max(high - reference, reference - low);
  return (value) => mix(value < reference ? orange : blue, Math.abs(value - reference) / reach);
}

// Cells have the same decimals, enough to tell them apart; the tooltip gives each to its own precision.
// A rate that would read as 0% or 100% without being certain is given as a bound.
function heatText(spec, [low, high], {value, low: least, high: most}) {
  const scale = inHundredths(spec) ? 100 : 1;
  const span = (high - low || Math.abs(high) || 1) * scale;
  const decimals = Math.min(Math.max(1 - Math.floor(Math.log10(span)), 0), 6);
  const text = (value * scale).toFixed(decimals);
  if (spec.unit !== 'percent') return text;
  const all = 100 * 10 ** decimals;
  const bound = (places) => `${((100 * places) / all).toFixed(decimals)}%`;
  const [top, bottom] = [value === 0 ? (most ?? 0) : value, value === 1 ? (least ?? 1) : value];
  if (Number(text) === 0 && top > 0) return `<${bound(Math.ceil(top * all))}`;
  if (Number(text) === 100 && bottom < 1) return `>${bound(Math.min(Math.floor(bottom * all), all - 1))}`;
  return `${text}%`;
}

// Marching squares: where the level crosses between the centres of cells, as pairs of [column, row].
function contour(spec, level) {
  const lines = [];
  const above = ([column, row]) => spec.series[row].points[column].value - level;
  for (let row = 0; row + 1 < spec.series.length; row++) {
    for (let column = 0; column + 1 < spec.labels.length; column++) {
      const corners = [
        [column, row],
        [column + 1, row],
        [column + 1, row + 1],
        [column, row + 1],
      ];
      if (corners.some(([x, y]) => spec.series[y].points[x].value === null)) continue;
      const crossings = corners.flatMap((from, side) => {
        const to = corners[(side + 1) % 4];
        if (above(from) < 0 === above(to) < 0) return [];
        const share = above(from) / (above(from) - above(to));
        return [from.map((start, axis) => start + (to[axis] - start) * share)];
      });
      while (crossings.length > 0) lines.push(crossings.splice(0, 2));
    }
  }
  return lines;
}

function paintHeatKey(chart, spec, colourOf, [low, high], contoured) {
  const { ctx, chartArea } = chart;
  const ends = [low, high].map((value) => heatText(spec, [low, high], {value}));
  const [left, length, y] = [
    chartArea.left + textWidth(ctx, ends[0]),
    Math.min(140, chartArea.width / 4),
    chart.height - 12,
  ];
  for (let step = 0; step < 20; step++) {
    ctx.fillStyle = `rgb(${colourOf(low + ((high - low) * step) / 19)})`;
    ctx.fillRect(left + (length * step) / 20, y - 6, length / 20 + 0.5, 12);
  }
  writeText(ctx, ends[0], left - 5, y, { align: "right" });
  writeText(ctx, ends[1], left + length + 5, y, { align: "left" });
  if (!contoured) return;
  const start = left + length + textWidth(ctx, ends[1]) + 22;
  strokeLines(
    ctx,
    [
      [
        [start, y],
        [start + 20, y],
      ],
    ],
    { width: 2 },
  );
  writeText(ctx, scaleText(spec, spec.reference), start + 25, y, { align: "left" });
}

function heatCells(spec) {
  const range = extent(spec, { intervals: false });
  const colourOf = heatColours(spec, range);
  const lines = spec.reference === null || !spec.numbered ? [] : contour(spec, spec.reference);
  const textOf = (point) => heatText(spec, range, point);
  return {
    id: "heatCells",
    beforeDatasetsDraw(chart) {
      const { ctx, chartArea: area } = chart;
      const [width, height] = [area.width / spec.labels.length, area.height / spec.series.length];
      const centre = ([column, row]) => [area.left + (column + 0.5) * width, area.bottom - (row + 0.5) * height];
      const eachCell = (visit) =>
        spec.series.forEach(({ points }, row) =>
          points.forEach((point, column) => point.value !== null && visit(point, ...centre([column, row]))),
        );
      ctx.save();
      eachCell((point, x, y) => {
        ctx.fillStyle = `rgb(${colourOf(point.value)})`;
        ctx.fillRect(x - width / 2, y - height / 2, width + 0.5, height + 0.5);
      });
      strokeLines(
        ctx,
        lines.map((line) => line.map(centre)),
        { width: 2 },
      );
      if (height >= 18 && range.every((end) => textWidth(ctx, textOf({value: end})) + 6 <= width)) {
        eachCell((point, x, y) => {
          const room = textWidth(ctx, textOf(point)) + 2;
          ctx.fillStyle = `rgb(${colourOf(point.value)})`;
          ctx.fillRect(x - room / 2, y - 7, room, 14); // the contour passes behind the number
          writeText(ctx, textOf(point), x, y, {colour: inkOn(colourOf(point.value))});
        });
      }
      paintHeatKey(chart, spec, colourOf, range, lines.length > 0);
      ctx.restore();
    },
  };
}

function heatMap(spec) {
  const options = commonOptions(spec);
  const axis = (labels, title) => ({ ...labelAxis(spec), labels, offset: true, title: axisTitle(title) });
  options.scales = {
    x: {
      ...axis(spec.labels, spec.labelTitle),
      // A missing number can be guessed from its neighbours, but a missing name cannot.
      ...(spec.labels.some(isNaN) && { ticks: { autoSkip: spec.labels.length > 20, maxRotation: 90 } }),
    },
    y: {
      ...axis(
        spec.series.map((series) => series.name),
        spec.seriesTitle,
      ),
      reverse: true,
    },
  };
  options.layout = { padding: { bottom: 28 } };
  options.interaction = { mode: "nearest", intersect: false };
  options.plugins.legend.display = false;
  options.plugins.tooltip.displayColors = false;
  options.plugins.tooltip.callbacks = {
    title: ([item]) => [
      `${spec.labelTitle}: ${spec.labels[item.dataIndex]}`,
      `${spec.seriesTitle}: ${item.dataset.label}`,
    ],
    label: (item) => item.dataset.points[item.dataIndex].text,
  };
  const datasets = spec.series.map(({ name, points }, row) => ({
    label: name,
    points,
    data: points.map((_, column) => ({ x: column, y: row })),
    pointRadius: 0,
    pointHoverRadius: 0,
  }));
  const height = 90 + Math.min(480, Math.max(200, 32 * spec.series.length));
  return { type: "scatter", data: { datasets }, options, plugins: [heatCells(spec)], height };
}
