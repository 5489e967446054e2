// Puts each chart on its canvas, and makes pictures of it for saving and printing.
"use strict";

Chart.defaults.font.family = "Helvetica, Arial, sans-serif";
Chart.defaults.color = "#4a535c";
Chart.defaults.borderColor = "#e6e8ea";

const cards = [...document.querySelectorAll(".cards > .card")];
const plots = [...document.querySelectorAll(".plot")];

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

// A short, odd run of narrow cards would leave a hole, so its first, which matters most, takes the full width.
function widenOddCards() {
  let run = [];
  for (const card of [...cards, null]) {
    if (card !== null && !card.classList.contains("wide")) {
      run.push(card);
      continue;
    }
    if (run.length % 2 === 1 && run.length < 6) run[0].classList.add("wide");
    run = [];
  }
}

// Each card spans as many of the grid's thin rows as it needs, so that a short one leaves no gap beneath it.
function packCards() {
  const pack = (card) => card.style.setProperty("--rows", Math.ceil((card.offsetHeight + 16) / 2));
  const observer = new ResizeObserver((changes) =>
    requestAnimationFrame(() => changes.forEach(({ target }) => pack(target))),
  );
  for (const card of cards) {
    pack(card);
    observer.observe(card);
  }
  document.querySelector(".cards").classList.add("packed");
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

widenOddCards();
plots.forEach((plot, index) => showChart(plot, reportData.charts[index]));
packCards();
addEventListener("beforeprint", prepareForPaper);
