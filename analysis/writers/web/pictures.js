// Pictures of a report's charts, for saving and printing. Each shows the series that its chart on the page does.
"use strict";

/**
 * Hides in a chart that is about to be drawn what the reader has hidden in the one on the page.
 * @param {ChartConfig} config
 * @param {HTMLCanvasElement} canvas
 */
function keepHidden(config, canvas) {
  const shown = Chart.getChart(canvas);
  config.data.datasets.forEach((dataset, index) => (dataset.hidden = shown?.isDatasetVisible(index) === false));
}

/**
 * @param {ChartConfig} config
 * @param {HTMLCanvasElement} canvas
 */
function drawOnce(config, canvas) {
  const { labels } = config.options.plugins.legend;
  const isListed = labels.filter;
  labels.filter = (item, data) => !item.hidden && isListed(item, data);
  Object.assign(config.options, { responsive: false, events: [] });
  return new Chart(canvas, { ...config, plugins: [whitePaper, ...config.plugins], platform: Chart.BasicPlatform });
}

/**
 * @param {ChartConfig} config
 * @param {number} width
 */
function svgPicture(config, width) {
  const canvas = new SvgCanvas(width, config.height);
  config.options.devicePixelRatio = 1;
  const chart = drawOnce(config, canvas);
  const picture = canvas.svg.cloneNode(true);
  chart.destroy();
  return picture;
}

/**
 * @param {ChartConfig} config
 * @param {number} width
 * @param {string} format
 */
function pictureAddress(config, width, format) {
  if (format === "svg") {
    const text = new XMLSerializer().serializeToString(svgPicture(config, width));
    return URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height: config.height });
  config.options.devicePixelRatio = 2;
  const chart = drawOnce(config, canvas);
  const address = canvas.toDataURL();
  chart.destroy();
  return address;
}

/**
 * A saved picture is seen away from its report, so it says what it is of: the scenario, the games and the caption.
 * @param {ChartSpec} spec
 * @param {HTMLCanvasElement} canvas
 * @param {string} format
 */
function savePicture(spec, canvas, format) {
  const width = 800;
  const config = configure(spec, width);
  keepHidden(config, canvas);
  const title = [document.title, spec.title].filter(Boolean).flatMap((text) => wrap(text, 85));
  const captions = [document.querySelector("header .caption"), canvas.closest("figure")?.querySelector(".caption")];
  const subtitle = captions.flatMap((caption) => (caption?.textContent ? wrap(caption.textContent, 120) : []));
  Object.assign(config.options.plugins, {
    title: { display: true, text: title, color: ink, font: { size: 15 }, padding: { top: 10, bottom: 4 } },
    subtitle: { display: true, text: subtitle, padding: { bottom: 8 } },
  });
  config.height += 22 + 18 * title.length + 15 * subtitle.length;
  const words = `${document.title} ${spec.title}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["chart"];
  const link = { href: pictureAddress(config, width, format), download: `${words.join("-")}.${format}` };
  Object.assign(document.createElement("a"), link).click();
}

/**
 * A canvas keeps the screen's size and pixels, so paper gets SVG instead.
 * @param {ChartSpec} spec
 * @param {HTMLCanvasElement} canvas
 */
function drawForPaper(spec, canvas) {
  const width = canvas.closest(".wide") ? 880 : 430;
  const config = configure(spec, width);
  keepHidden(config, canvas);
  const printed = Object.assign(document.createElement("div"), { className: "printed" });
  printed.append(svgPicture(config, width));
  canvas.closest("figure")?.querySelector(".printed")?.remove();
  canvas.parentElement?.after(printed);
}
