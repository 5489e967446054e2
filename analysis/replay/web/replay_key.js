// The map's key. It lists only what this game's map can show, in the game's own words.
"use strict";

/**
 * The states that some figure is in at some time, and that are drawn in the given way.
 * @param {Game} game
 * @param {"gone" | "shaken"} mark
 */
function statesDrawnAs(game, mark) {
  const changes = game.lines.flatMap((line) => line.changes);
  const states = game.attributes.flatMap((attribute, index) => {
    const values = [...attribute.start, ...changes.filter(([changed]) => changed === index).map((change) => change[2])];
    return [...new Set(values)].filter((value) => markOfState(attribute, value) === mark);
  });
  return [...new Set(states)].join(" or ");
}

/**
 * @param {HTMLElement} list
 * @param {Game} game
 */
function drawKey(list, game) {
  const grey = "#59626b";
  /** @param {string} words */
  const addSample = (words) => {
    const item = addElement(list, "li", "");
    const sample = addSvg(item, "svg", { viewBox: "-14 -12 28 24", class: "drawing", "aria-hidden": "true" });
    item.append(words);
    return sample;
  };
  /** @type {(words: string, marks: string, colour?: string) => void} */
  const addFigure = (words, marks, colour = grey) => {
    if (words) addMarker(addSample(words), colour, 8).setAttribute("class", `figure ${marks}`);
  };
  /** @type {(words: string, kind: string) => void} */
  const addStroke = (words, kind) => addLine(addSample(words), [-13, 0], [13, 0], kind).style.setProperty("--side", grey);
  /** @type {(kind: string, shapes: Shape[]) => void} */
  const addGround = (kind, shapes) => {
    if (shapes.length > 0) addSvg(addSample(kind), "rect", { x: -11, y: -8, width: 22, height: 16, class: kind });
  };

  for (const side of game.sides) addFigure(side.name, "", side.colour);
  addFigure(statesDrawnAs(game, "shaken"), "shaken");
  addFigure(statesDrawnAs(game, "gone"), "gone");
  addFigure("acting", "acting");
  if (game.lines.some((line) => line.chain > 0)) addFigure("in this chain", "in-chain");
  addFigure("followed", "followed");
  addStroke("target or cause", "aim");
  if (game.lines.some((line) => line.moves.length > 0)) addStroke("just moved", "trail");
  if (game.sides.some((side) => side.home > 0)) addStroke("home edge", "home");
  addGround("area", game.ground.areas);
  addGround("water", game.ground.water);
  addGround("crossing", game.ground.crossings);
}
