// Keeps every column of a table in sight. One that is too wide for the screen has its rows stacked, each cell under
// its own heading. A grid of numbers would not read so: it scrolls, and says that it does.
"use strict";

/** @param {HTMLElement} frame */
function keepColumnsInSight(frame) {
  const headings = [...frame.querySelectorAll("th")].map((heading) => heading.textContent ?? "");
  frame.querySelectorAll("th").forEach((heading, column) => {
    const [axis, ...value] = headings[column].split(/(?==)/);
    heading.replaceChildren(axis, document.createElement("wbr"), ...value); // "rounds=2" may take two lines
  });
  const canStack = headings.length <= 8 && frame.closest("figure") === null;
  const hint = Object.assign(document.createElement("p"), {
    className: "caption sideways",
    textContent: "Scroll the table sideways for more columns →",
  });
  frame.before(hint);
  for (const cell of canStack ? frame.querySelectorAll("td") : []) cell.dataset.heading = headings[cell.cellIndex] ?? "";

  const overflows = () => frame.scrollWidth > frame.clientWidth + 1;
  let width = -1;
  const fit = () => {
    if (frame.clientWidth === width) return;
    frame.classList.remove("stacked");
    frame.classList.toggle("stacked", canStack && overflows());
    hint.hidden = !overflows();
    width = frame.clientWidth;
  };
  fit();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(frame);
}
