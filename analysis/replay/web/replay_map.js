// The table from above, with north up. Returns a function that draws one scene on it.
"use strict";

function makeMap(svg, game) {
  const [width, depth] = game.ground.size;
  const margin = 26;
  const scale = Math.min(720 / width, 540 / depth);
  const radius = game.figures.length > 60 ? 7 : 10;
  const toView = ([x, y]) => [margin + x * scale, margin / 2 + (depth - y) * scale];

  function add(parent, tag, attributes, text) {
    const node = parent.appendChild(document.createElementNS(svg.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    if (text !== undefined) node.textContent = text;
    return node;
  }

  const addLine = (parent, [x1, y1], [x2, y2], kind) => add(parent, "line", {x1, y1, x2, y2, class: kind});
  const onTable = ([x, y]) => [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), depth)];

  function addShape(shape, kind) {
    const fit = shape.round ? (point) => point : onTable;
    const [left, bottom] = toView(fit(shape.low));
    const [right, top] = toView(fit(shape.high));
    const box = {x: left, y: top, width: right - left, height: bottom - top, class: kind};
    add(add(svg, "rect", {...box, rx: shape.round ? box.width / 2 : 0}), "title", {}, shape.name);
    // A low rectangle's name stands above it, clear of the figures inside.
    let y = box.height < 70 && top > margin ? top - 9 : top + 14;
    if (shape.round) y = (top + bottom) / 2;
    return () => add(svg, "text", {x: (left + right) / 2, y}, shape.name);
  }

  function addGrid() {
    const longest = Math.max(width, depth);
    const power = 10 ** Math.floor(Math.log10(longest / 4));
    const steps = [1, 2, 5, 6, 10].map((times) => times * power).filter((step) => longest / step <= 8);
    const step = steps.find((one) => width % one === 0 && depth % one === 0) ?? steps[0];
    const label = (value) => String(Number(value.toPrecision(6)));
    for (let x = 0; x <= width; x += step) {
      const foot = toView([x, 0]);
      addLine(svg, foot, toView([x, depth]), "grid");
      add(svg, "text", {x: foot[0], y: foot[1] + 14, class: "scale"}, label(x));
    }
    for (let y = step; y <= depth; y += step) {
      const foot = toView([0, y]);
      addLine(svg, foot, toView([width, y]), "grid");
      add(svg, "text", {x: foot[0] - 15, y: foot[1], class: "scale"}, label(y));
    }
  }

  function addHomeEdges() {
    const edges = [[[0, 0], [0, depth]], [[width, 0], [width, depth]], [[0, 0], [width, 0]], [[0, depth], [width, depth]]];
    for (const side of game.sides.filter((one) => one.home > 0)) {
      const line = addLine(svg, ...edges[side.home - 1].map(toView), "home");
      line.style.stroke = side.colour;
      add(line, "title", {}, `Home edge of ${side.name}`);
    }
  }

  // Figures may share a spot, so their markers are pushed apart.
  function spread(points) {
    const places = points.map(([x, y], i) => [x + Math.cos(i) / 10, y + Math.sin(i) / 10]);
    for (let pass = 0; pass < (places.length > 200 ? 1 : 12); pass++) {
      places.forEach((a, i) => {
        for (const b of places.slice(0, i)) {
          const apart = Math.hypot(a[0] - b[0], a[1] - b[1]);
          if (apart >= 2.2 * radius || apart === 0) continue;
          for (const axis of [0, 1]) {
            const push = (a[axis] - b[axis]) * (1.1 * radius / apart - 0.5);
            a[axis] += push;
            b[axis] -= push;
          }
        }
      });
    }
    return places;
  }

  function addAim(parent, from, to) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    if (length < 3 * radius) return;
    const part = (gone) => from.map((start, axis) => start + (to[axis] - start) * gone / length);
    addLine(parent, part(radius + 2), part(length - radius - 4), "aim");
  }

  svg.setAttribute("viewBox", `0 0 ${width * scale + 1.6 * margin} ${depth * scale + 1.5 * margin}`);
  const head = add(svg, "marker", {id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto"});
  add(head, "path", {d: "M0 0L8 4L0 8z", fill: "#222"});
  addShape({name: "", low: [0, 0], high: [width, depth]}, "land");
  const names = [["areas", "area"], ["water", "water"], ["crossings", "crossing"]].flatMap(
      ([list, kind]) => game.ground[list].map((shape) => addShape(shape, kind)));
  addGrid();
  addHomeEdges();
  for (const addName of names) addName();
  const lines = add(svg, "g", {});
  const markers = game.figures.map((figure, i) => {
    const marker = add(svg, "g", {});
    marker.style.setProperty("--side", game.sides[figure.side].colour);
    add(marker, "circle", {r: radius + 4, class: "halo"});
    add(marker, "circle", {r: radius, class: "base"});
    if (radius >= 10) add(marker, "text", {}, i + 1);
    add(marker, "title", {}, figure.name);
    return marker;
  });

  return (scene) => {
    const places = spread(scene.positions.map(toView));
    markers.forEach((marker, i) => {
      marker.setAttribute("class", ["figure", ...scene.marks(i)].join(" "));
      marker.style.transform = `translate(${places[i][0]}px, ${places[i][1]}px)`;
    });
    lines.replaceChildren();
    for (const [figure, from] of scene.cameFrom) addLine(lines, toView(from), places[figure], "trail");
    for (const other of scene.others) addAim(lines, places[scene.actor], places[other]);
  };
}
