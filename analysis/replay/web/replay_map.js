// The table from above, with north up.
"use strict";

const mapMargin = 26;

/**
 * @param {Element} parent
 * @param {Point} from
 * @param {Point} to
 * @param {string} kind
 */
const addLine = (parent, [x1, y1], [x2, y2], kind) => addSvg(parent, "line", { x1, y1, x2, y2, class: kind });

/**
 * @param {Element} parent
 * @param {string} colour
 * @param {number} radius
 */
function addMarker(parent, colour, radius) {
  const marker = addSvg(parent, "g", {});
  marker.style.setProperty("--side", colour);
  addSvg(marker, "circle", { r: radius + 4, class: "halo" });
  addSvg(marker, "circle", { r: radius, class: "base" });
  return marker;
}

/**
 * @param {SVGSVGElement} svg
 * @param {Point} size
 * @param {(at: Point) => Point} toView
 */
function drawGrid(svg, [width, depth], toView) {
  const longest = Math.max(width, depth);
  const power = 10 ** Math.floor(Math.log10(longest / 4));
  const steps = [1, 2, 5, 6, 10].map((times) => times * power).filter((step) => longest / step <= 8);
  const step = steps.find((one) => width % one === 0 && depth % one === 0) ?? steps[0];
  /** @param {number} value */
  const label = (value) => String(Number(value.toPrecision(6)));
  for (let x = 0; x <= width; x += step) {
    const foot = toView([x, 0]);
    addLine(svg, foot, toView([x, depth]), "grid");
    addSvg(svg, "text", { x: foot[0], y: foot[1] + 14, class: "scale" }, label(x));
  }
  for (let y = step; y <= depth; y += step) {
    const foot = toView([0, y]);
    addLine(svg, foot, toView([width, y]), "grid");
    addSvg(svg, "text", { x: foot[0] - 15, y: foot[1], class: "scale" }, label(y));
  }
}

/**
 * @param {SVGSVGElement} svg
 * @param {Game} game
 * @param {(at: Point) => Point} toView
 */
function drawGround(svg, { ground, sides }, toView) {
  const [width, depth] = ground.size;
  /** @type {(at: Point) => Point} */
  const onTable = ([x, y]) => [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), depth)];
  /** @type {(shape: Shape, kind: string) => {name: string, x: number, y: number}} */
  const addShape = ({ name, low, high, round }, kind) => {
    const [[left, bottom], [right, top]] = [low, high].map((corner) => toView(round ? corner : onTable(corner)));
    const box = { x: left, y: top, width: right - left, height: bottom - top, class: kind };
    addSvg(addSvg(svg, "rect", { ...box, rx: round ? box.width / 2 : 0 }), "title", {}, name);
    // A low rectangle's name stands above it, clear of the figures inside.
    const y = box.height < 70 && top > mapMargin ? top - 9 : top + 14;
    return { name, x: (left + right) / 2, y: round ? (top + bottom) / 2 : y };
  };
  addShape({ name: "", low: [0, 0], high: ground.size, round: false }, "land");
  const names = [
    ...ground.areas.map((shape) => addShape(shape, "area")),
    ...ground.water.map((shape) => addShape(shape, "water")),
    ...ground.crossings.map((shape) => addShape(shape, "crossing")),
  ];
  drawGrid(svg, ground.size, toView);

  const [southWest, southEast] = [toView([0, 0]), toView([width, 0])];
  const [northWest, northEast] = [toView([0, depth]), toView([width, depth])];
  const edges = [[southWest, northWest], [southEast, northEast], [southWest, southEast], [northWest, northEast]];
  for (const side of sides.filter((one) => one.home > 0)) {
    const [from, to] = edges[side.home - 1];
    const line = addLine(svg, from, to, "home");
    line.style.setProperty("--side", side.colour);
    addSvg(line, "title", {}, `Home edge of ${side.name}`);
  }
  for (const { name, x, y } of names) addSvg(svg, "text", { x, y }, name);
}

/**
 * An arrow between two markers, unless they are too near for one.
 * @param {Element} parent
 * @param {Point} from
 * @param {Point} to
 * @param {number} radius
 */
function addAim(parent, from, to, radius) {
  const length = distance(from, to);
  if (length < 3 * radius) return;
  /** @type {(gone: number) => Point} */
  const part = (gone) => [from[0] + ((to[0] - from[0]) * gone) / length, from[1] + ((to[1] - from[1]) * gone) / length];
  addLine(parent, part(radius + 2), part(length - radius - 4), "aim");
}

/**
 * @param {SVGSVGElement} svg
 * @param {Game} game
 * @param {(figure: number) => void} choose called for a click on a marker
 * @returns {View}
 */
function makeMap(svg, game, choose) {
  const [width, depth] = game.ground.size;
  // A narrow screen gets a smaller drawing, and not a shrunken one, so that its markers can be read and tapped.
  const across = innerWidth < 600 ? 460 : 720;
  const scale = Math.min(across / width, (0.75 * across) / depth);
  const radius = game.figures.length > 60 ? 7 : 10;
  /** @type {(at: Point) => Point} */
  const toView = ([x, y]) => [mapMargin + x * scale, mapMargin / 2 + (depth - y) * scale];
  const placesAt = markerPlaces(game, (2 * radius) / scale);

  svg.setAttribute("viewBox", `0 0 ${width * scale + 1.6 * mapMargin} ${depth * scale + 1.5 * mapMargin}`);
  const head = { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" };
  addSvg(addSvg(svg, "marker", head), "path", { d: "M0 0L8 4L0 8z", fill: "#222" });
  drawGround(svg, game, toView);
  const lines = addSvg(svg, "g", {});
  const markers = game.figures.map((figure, i) => {
    const marker = addMarker(svg, game.sides[figure.side].colour, radius);
    if (radius >= 10) addSvg(marker, "text", {}, String(i + 1));
    addSvg(marker, "title", {}, figure.name);
    marker.addEventListener("click", () => choose(i));
    return marker;
  });

  return (scene) => {
    const [before, now] = [Math.max(scene.step - 1, 0), scene.step].map((step) => placesAt(step).map(toView));
    lines.replaceChildren();
    markers.forEach((marker, i) => {
      marker.setAttribute("class", ["figure", ...scene.marks(i)].join(" "));
      marker.style.transform = `translate(${now[i][0]}px, ${now[i][1]}px)`;
      if (distance(before[i], now[i]) > 0) addLine(lines, before[i], now[i], "trail");
    });
    for (const other of scene.others) addAim(lines, now[scene.actor], now[other], radius);
  };
}
