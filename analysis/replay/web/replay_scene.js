// The game as it stands at any step of its story.
"use strict";

/** @param {Game} game */
const hasGround = (game) => game.ground.size.every((length) => length > 0);

/**
 * With the number on his marker, if there is a map.
 * @param {Game} game
 * @param {number} figure
 */
const figureCaption = (game, figure) => (hasGround(game) ? `${figure + 1}. ` : "") + game.figures[figure].name;

/**
 * An attribute that can take a figure off the map is his state. Any state that nobody began in is drawn hollow.
 * @param {Attribute} attribute
 * @param {string} value
 */
function markOfState(attribute, value) {
  if (attribute.of !== "figure" || attribute.gone.length === 0) return "";
  if (attribute.gone.includes(value)) return "gone";
  return attribute.start.includes(value) ? "" : "shaken";
}

/**
 * The other figures that a line names: its target, or its cause.
 * @param {Game} game
 * @param {StoryLine} line
 */
function namedIn({ figures }, line) {
  const isLetter = (character = "") => /[\p{L}\p{N}]/u.test(character);
  const found = [];
  let text = line.figure < 0 ? "" : line.text;
  for (const figure of [...figures.keys()].sort((a, b) => figures[b].name.length - figures[a].name.length)) {
    const { name } = figures[figure];
    const at = text.indexOf(name);
    if (at < 0 || isLetter(text[at - 1]) || isLetter(text[at + name.length])) continue;
    text = text.replaceAll(name, " ");
    if (figure !== line.figure) found.push(figure);
  }
  return found;
}

/**
 * @param {Game} game
 * @param {number} step
 * @param {number} followed
 * @returns {Scene}
 */
function sceneAt(game, step, followed) {
  const values = game.attributes.map((attribute) => [...attribute.start]);
  const told = game.lines.slice(0, step);
  for (const [attribute, who, value] of told.flatMap((line) => line.changes)) values[attribute][who] = value;
  const now = told.at(-1);
  const [actor, chain] = [now?.figure ?? -1, now?.chain ?? 0];
  const inChain = new Set(told.filter((line) => chain > 0 && line.chain === chain).map((line) => line.figure));
  /** @param {number} figure */
  const marks = (figure) =>
    [
      ...game.attributes.map((attribute, i) => markOfState(attribute, values[i][figure])),
      inChain.has(figure) ? "in-chain" : "",
      figure === actor ? "acting" : "",
      figure === followed ? "followed" : "",
    ].filter(Boolean);
  return { step, values, marks, chain, actor, others: now ? namedIn(game, now) : [], followed };
}
