// Puts each chart on its canvas, and lays out the cards.
"use strict";

Chart.defaults.font.family = "Helvetica, Arial, sans-serif";
Chart.defaults.color = "#4a535c";
Chart.defaults.borderColor = "#e6e8ea";

const cards = [...document.querySelectorAll(".cards > .card")];
const plots = [...document.querySelectorAll(".plot")];

function configure(spec, width) {
  return { bars, shares, histogram, curves, heat_map: heatMap, differences, tornado }[spec.kind](spec, width);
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
  const canvas = plot.querySelector("canvas");
  let width = 0;
  const draw = () => {
    if (plot.clientWidth === width || plot.clientWidth === 0) return;
    width = plot.clientWidth;
    const config = configure(spec, width);
    keepHidden(config, canvas);
    Chart.getChart(canvas)?.destroy();
    plot.style.height = `${config.height}px`;
    new Chart(canvas, config);
  };
  draw();
  addEventListener("resize", draw);
  for (const button of plot.parentElement.querySelectorAll("[data-save]")) {
    button.addEventListener("click", () => savePicture(spec, canvas, button.dataset.save));
  }
}

function prepareForPaper() {
  for (const details of document.querySelectorAll("#rules details")) details.open = true;
  plots.forEach((plot, index) => drawForPaper(reportData.charts[index], plot.querySelector("canvas")));
}

widenOddCards();
plots.forEach((plot, index) => showChart(plot, reportData.charts[index]));
document.querySelectorAll(".scrolls").forEach(keepColumnsInSight);
packCards();
addEventListener("beforeprint", prepareForPaper);
