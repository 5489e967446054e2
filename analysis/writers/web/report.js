// Puts each chart on its canvas, and makes pictures of it for saving and printing.
"use strict";

Chart.defaults.font.family = "Helvetica, Arial, sans-serif";
Chart.defaults.color = "#4a535c";
Chart.defaults.borderColor = "#e6e8ea";

function configure(spec, width) {
  return { bars, shares, histogram, curves, heat_map: heatMap, differences, tornado }[spec.kind](spec, width);
}

// Draws the chart once, away from the page, and gives what `take` makes of the canvas.
function picture(spec, { width, titled, makeCanvas, ratio = 1, take }) {
  const config = configure(spec, width);
  Object.assign(config.options, { responsive: false, devicePixelRatio: ratio, events: [] });
  config.options.plugins.title = { display: titled, text: wrap(spec.title, 90), color: ink, font: { size: 15 } };
  config.plugins.unshift(whitePaper);
  config.platform = Chart.BasicPlatform;
  const canvas = makeCanvas(width, config.height + (titled ? 40 : 0));
  const chart = new Chart(canvas, config);
  const result = take(canvas);
  chart.destroy();
  return result;
}

function svgPicture(spec, width, titled) {
  const makeCanvas = (...size) => new SvgCanvas(...size);
  return picture(spec, { width, titled, makeCanvas, take: (canvas) => canvas.svg.cloneNode(true) });
}

function pictureAddress(spec, format) {
  const savedWidth = 800;
  if (format === "svg") {
    const text = new XMLSerializer().serializeToString(svgPicture(spec, savedWidth, true));
    return URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  }
  const makeCanvas = (width, height) => Object.assign(document.createElement("canvas"), { width, height });
  return picture(spec, { width: savedWidth, titled: true, makeCanvas, ratio: 2, take: (canvas) => canvas.toDataURL() });
}

function save(spec, format) {
  const name =
    spec.title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "chart";
  Object.assign(document.createElement("a"), {
    href: pictureAddress(spec, format),
    download: `${name}.${format}`,
  }).click();
}

// A narrow card would leave a hole if a wide one, or nothing, came next.
function widenLoneCards() {
  let waiting = null;
  for (const card of [...document.querySelectorAll(".cards > .card"), null]) {
    const narrow = card !== null && !card.classList.contains("wide");
    if (!narrow) waiting?.classList.add("wide");
    waiting = narrow && !waiting ? card : null;
  }
}

// Labels are wrapped to the width, so a chart is made afresh when that changes.
function showChart(plot, spec) {
  let width = 0;
  const draw = () => {
    if (plot.clientWidth === width || plot.clientWidth === 0) return;
    width = plot.clientWidth;
    const canvas = plot.querySelector("canvas");
    const config = configure(spec, width);
    Chart.getChart(canvas)?.destroy();
    plot.style.height = `${config.height}px`;
    new Chart(canvas, config);
  };
  draw();
  addEventListener("resize", draw);
  for (const button of plot.parentElement.querySelectorAll("[data-save]")) {
    button.addEventListener("click", () => save(spec, button.dataset.save));
  }
}

const plots = [...document.querySelectorAll(".plot")];

// A canvas keeps the screen's size and pixels, so paper gets SVG instead, and the rules unfolded.
function prepareForPaper() {
  for (const details of document.querySelectorAll("#rules details")) details.open = true;
  if (document.querySelector(".printed")) return;
  plots.forEach((plot, index) => {
    const printed = Object.assign(document.createElement("div"), { className: "printed" });
    printed.append(svgPicture(reportData.charts[index], plot.closest(".wide") ? 880 : 430, false));
    plot.after(printed);
  });
}

widenLoneCards();
plots.forEach((plot, index) => showChart(plot, reportData.charts[index]));
addEventListener("beforeprint", prepareForPaper);
