// Chart.js plugins for what it does not draw itself: intervals, reference lines and values beside bars.
"use strict";

const ink = "#1f2429";

function strokeLines(context, lines, { colour = ink, width = 1, dash = [] } = {}) {
  context.save();
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.beginPath();
  for (const [from, to] of lines) {
    context.moveTo(...from);
    context.lineTo(...to);
  }
  context.stroke();
  context.restore();
}

function writeText(context, text, x, y, { colour = ink, align = "center" } = {}) {
  context.save();
  context.font = `12px ${Chart.defaults.font.family}`;
  context.fillStyle = colour;
  context.textAlign = align;
  context.textBaseline = "middle";
  context.fillText(text, x, y);
  context.restore();
}

function textWidth(context, text) {
  context.font = `12px ${Chart.defaults.font.family}`;
  return context.measureText(text).width;
}

// Black or white, whichever reads better on a colour given as [red, green, blue].
function inkOn([red, green, blue]) {
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? ink : "#fff";
}

function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

const liesFlat = (chart) => chart.options.indexAxis === "y";
const valueScale = (chart) => (liesFlat(chart) ? chart.scales.x : chart.scales.y);

// Visits each point with its drawn element. Datasets carry the report's own points as `points`.
function eachPoint(chart, visit) {
  for (const meta of chart.getSortedVisibleDatasetMetas()) {
    const dataset = chart.data.datasets[meta.index];
    dataset.points?.forEach((point, index) => visit(point, meta.data[index], dataset));
  }
}

const whiskers = {
  id: "whiskers",
  afterDatasetsDraw(chart) {
    const lines = [];
    eachPoint(chart, (point, element, { whiskerShift = 0 }) => {
      if (point.low === null) return;
      const [low, high] = [point.low, point.high].map((value) => valueScale(chart).getPixelForValue(value));
      if (Math.abs(high - low) < 1) return;
      const cap = Math.min(3, ((liesFlat(chart) ? element.height : element.width) ?? 12) / 3);
      const at = (along, across) =>
        liesFlat(chart) ? [along, element.y + whiskerShift + across] : [element.x + across, along];
      lines.push([at(low, 0), at(high, 0)], [at(low, -cap), at(low, cap)], [at(high, -cap), at(high, cap)]);
    });
    strokeLines(chart.ctx, lines);
  },
};

function referenceLine(value) {
  return {
    id: "reference",
    beforeDatasetsDraw(chart) {
      const scale = valueScale(chart);
      if (value === null || value < scale.min || value > scale.max) return;
      const at = scale.getPixelForValue(value);
      const { left, right, top, bottom } = chart.chartArea;
      const line = liesFlat(chart)
        ? [
            [at, top],
            [at, bottom],
          ]
        : [
            [left, at],
            [right, at],
          ];
      strokeLines(chart.ctx, [line], { dash: [5, 4] });
    },
  };
}

// For charts that lie flat: each value to the right of its bar, or for dots in a column of their own.
const valuesBeside = {
  id: "valuesBeside",
  afterDatasetsDraw(chart) {
    const { ctx, scales, config, chartArea } = chart;
    eachPoint(chart, (point, element) => {
      const end = scales.x.getPixelForValue(Math.max(point.high ?? point.value, 0));
      const left = (config.type === "bar" ? end : chartArea.right) + 9;
      ctx.fillStyle = "#fff"; // no line may strike through the number
      ctx.fillRect(left - 1, element.y - 6, textWidth(ctx, point.short) + 2, 12);
      writeText(ctx, point.short, left, element.y, { align: "left" });
    });
  },
};

const valuesInside = {
  id: "valuesInside",
  afterDatasetsDraw(chart) {
    eachPoint(chart, (point, element, dataset) => {
      if (point.value === null || textWidth(chart.ctx, point.short) + 6 > Math.abs(element.x - element.base)) return;
      const colour = inkOn(channels(dataset.backgroundColor));
      writeText(chart.ctx, point.short, (element.x + element.base) / 2, element.y, { colour });
    });
  },
};

// A saved picture must not be transparent, or it vanishes on a dark slide.
const whitePaper = {
  id: "whitePaper",
  beforeDraw({ ctx, width, height }) {
    ctx.save();
    ctx.fillStyle = "#fff";
    ctx.fillRect(0, 0, width, height);
    ctx.restore();
  },
};
