// A card for each figure, with its tracks as boxes to cross off, and a copy of one card that stays beside the map.
"use strict";

/**
 * @param {Attribute} attribute
 * @param {string} value
 */
function describeValue(attribute, value) {
  if (value === "true") return attribute.name;
  if (value === "false") return `not ${attribute.name}`;
  return attribute.gone.length > 0 ? value : `${attribute.name} ${value}`;
}

/**
 * @param {Element} parent
 * @param {string} name
 * @param {number} size
 * @returns {(value: string) => void}
 */
function addTrack(parent, name, size) {
  const track = addElement(parent, "div", "track");
  addElement(track, "span", "", name);
  const row = addElement(track, "span", "boxes");
  const boxes = Array.from({ length: size }, () => addElement(row, "span", "box"));
  return (left) => {
    row.title = `${left} of ${size}`;
    boxes.forEach((box, i) => box.classList.toggle("crossed", i >= Number(left)));
  };
}

/**
 * @param {Element} parent
 * @param {Attribute} attribute
 * @param {number} who
 * @returns {(value: string) => void}
 */
function addFact(parent, attribute, who) {
  const fact = addElement(parent, "span", "");
  return (value) => {
    fact.textContent = describeValue(attribute, value);
    fact.classList.toggle("changed", value !== attribute.start[who]);
  };
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} spotlight shows the card of the figure who is followed, or else of the last to act
 * @param {Game} game
 * @param {(figure: number) => void} choose called for a click on a card
 * @returns {View}
 */
function makeRoster(root, spotlight, game, choose) {
  const mostBoxes = 30;
  const changes = game.lines.flatMap((line) => line.changes);
  const changing = new Set(changes.map(([attribute]) => attribute));
  /** @type {Map<string, number>} */
  const highest = new Map();
  for (const [attribute, who, value] of changes) {
    const key = `${attribute} ${who}`;
    highest.set(key, Math.max(highest.get(key) ?? 0, Number(value)));
  }
  /** @type {View[]} */
  const updates = [];

  /** @type {(parent: Element, owner: Attribute["of"], who: number) => void} */
  const addAttributes = (parent, owner, who) => {
    const facts = addElement(parent, owner === "figure" ? "div" : "span", "facts");
    game.attributes.forEach((attribute, index) => {
      // A flag that is never raised in this game says nothing.
      const idle = !changing.has(index) && attribute.start[who] === "false";
      if (attribute.of !== owner || attribute.quiet || idle) return;
      const size = Math.max(Number(attribute.start[who]), highest.get(`${index} ${who}`) ?? 0);
      const asBoxes = owner === "figure" && attribute.track && size <= mostBoxes;
      const show = asBoxes ? addTrack(parent, attribute.name, size) : addFact(facts, attribute, who);
      updates.push((scene) => show(scene.values[index][who]));
    });
  };

  if (game.attributes.some((attribute) => attribute.of === "game" && !attribute.quiet)) {
    addAttributes(addElement(root, "h2", "", "The game"), "game", 0);
  }
  const groups = game.sides.map((side, i) => {
    addAttributes(addElement(root, "h2", "", side.name), "side", i);
    return addElement(root, "div", "cards");
  });
  const cards = game.figures.map((figure, i) => {
    const card = addElement(groups[figure.side], "div", "card");
    card.style.setProperty("--side", game.sides[figure.side].colour);
    card.addEventListener("click", () => choose(i));
    addElement(card, "div", "name", figureCaption(game, i));
    addAttributes(card, "figure", i);
    return card;
  });

  return (scene) => {
    for (const update of updates) update(scene);
    cards.forEach((card, i) => (card.className = ["card", ...scene.marks(i)].join(" ")));
    const lastToAct = game.lines.slice(0, scene.step).findLast((line) => line.figure >= 0)?.figure ?? 0;
    const card = cards[scene.followed >= 0 ? scene.followed : lastToAct];
    if (card === undefined) return;
    spotlight.replaceChildren(card.cloneNode(true));
    const lowest = card.offsetTop + card.offsetHeight - root.clientHeight;
    if (scene.step > 0) root.scrollTop = Math.min(Math.max(root.scrollTop, lowest), card.offsetTop);
  };
}
