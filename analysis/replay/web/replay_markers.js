// Where each figure's marker is drawn. Figures may share a spot, so one who arrives on another is drawn beside him.
// A marker moves only when its figure does, and never into or out of an area, water or a crossing.
"use strict";

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {Shape} shape
 * @param {Point} at
 */
function holds({ low, high, round }, at) {
  const slack = 1e-3; // a move toward an area ends on its very edge
  if (round) return distance([(low[0] + high[0]) / 2, (low[1] + high[1]) / 2], at) <= (high[0] - low[0]) / 2 + slack;
  return at.every((along, axis) => along >= low[axis] - slack && along <= high[axis] + slack);
}

/**
 * The nearest spot that is clear of the other markers and on the same kind of ground; failing that, the clearest.
 * @param {Point} wanted
 * @param {Point[]} others
 * @param {Shape[]} shapes
 * @param {number} spacing
 * @returns {Point}
 */
function clearSpot(wanted, others, shapes, spacing) {
  const rings = 4;
  const near = others.filter((other) => distance(other, wanted) < (rings / 2 + 1) * spacing);
  const inside = shapes.map((shape) => holds(shape, wanted));
  let [best, bestRoom] = [wanted, -1];
  for (let ring = 0; ring <= rings; ring++) {
    const [reach, spokes] = [(ring * spacing) / 2, Math.max(1, 8 * ring)];
    for (let spoke = 0; spoke < spokes; spoke++) {
      const angle = (2 * Math.PI * spoke) / spokes;
      /** @type {Point} */
      const spot = [wanted[0] + reach * Math.cos(angle), wanted[1] + reach * Math.sin(angle)];
      if (shapes.some((shape, i) => holds(shape, spot) !== inside[i])) continue;
      const room = near.reduce((least, other) => Math.min(least, distance(other, spot)), Infinity);
      if (room >= 0.95 * spacing) return spot;
      if (room > bestRoom) [best, bestRoom] = [spot, room];
    }
  }
  return best;
}

/**
 * Gives a function from a step to the markers' places, in the table's units.
 * @param {Game} game
 * @param {number} spacing a marker's width
 * @returns {(step: number) => Point[]}
 */
function markerPlaces(game, spacing) {
  const { size, areas, water, crossings } = game.ground;
  /** @type {Shape[]} */
  const shapes = [{ name: "", low: [0, 0], high: size, round: false }, ...areas, ...water, ...crossings];
  const positions = game.figures.map((figure) => figure.at);
  const places = [...positions];
  /** @param {number} figure */
  const place = (figure) => {
    const others = places.filter((_, other) => other !== figure);
    return (places[figure] = clearSpot(positions[figure], others, shapes, spacing));
  };
  // From the last, so that of those who share a spot the first keeps it.
  for (let figure = places.length - 1; figure >= 0; figure--) place(figure);
  const deployed = [...places];

  const moves = game.lines.map((line) =>
    line.moves.flatMap(([figure, to]) => {
      if (distance(positions[figure], to) === 0) return [];
      positions[figure] = to;
      return [{ figure, to: place(figure) }];
    }),
  );
  return (step) => {
    const now = [...deployed];
    for (const { figure, to } of moves.slice(0, step).flat()) now[figure] = to;
    return now;
  };
}
