// A card for each figure, with its tracks as boxes to cross off. Returns a function that fills them for one scene.
"use strict";

function addElement(parent, tag, className, text) {
  const node = parent.appendChild(document.createElement(tag));
  node.className = className;
  if (text !== undefined) node.textContent = text;
  return node;
}

function makeRoster(root, game) {
  const mostBoxes = 30;
  const updates = [];
  const changes = game.lines.flatMap((line) => line.changes);
  const changing = new Set(changes.map(([attribute]) => attribute));
  const highest = new Map();
  for (const [attribute, who, value] of changes) {
    const key = `${attribute} ${who}`;
    highest.set(key, Math.max(highest.get(key) ?? 0, Number(value)));
  }

  function keepInView(card) {
    const lowest = card.offsetTop + card.offsetHeight - root.clientHeight;
    root.scrollTop = Math.min(Math.max(root.scrollTop, lowest), card.offsetTop);
  }

  function addTrack(parent, index, who, size) {
    const track = addElement(parent, "div", "track");
    addElement(track, "span", "", game.attributes[index].name);
    const row = addElement(track, "span", "boxes");
    const boxes = Array.from({length: size}, () => addElement(row, "span", "box"));
    updates.push((scene) => {
      const left = Number(scene.values[index][who]);
      row.title = `${left} of ${size}`;
      boxes.forEach((box, i) => box.classList.toggle("crossed", i >= left));
    });
  }

  function describe(attribute, value) {
    if (value === "true") return attribute.name;
    if (value === "false") return `not ${attribute.name}`;
    return attribute.gone.length > 0 ? value : `${attribute.name} ${value}`;
  }

  function addFact(parent, index, who) {
    const attribute = game.attributes[index];
    const fact = addElement(parent, "span", "");
    updates.push((scene) => {
      const value = scene.values[index][who];
      fact.textContent = describe(attribute, value);
      fact.classList.toggle("changed", value !== attribute.start[who]);
    });
  }

  // A flag that is never raised in this game says nothing, and is left off.
  function addAttributes(parent, owner, who, asBoxes) {
    const facts = addElement(parent, asBoxes ? "div" : "span", "facts");
    game.attributes.forEach((attribute, index) => {
      if (attribute.of !== owner || attribute.quiet) return;
      const size = Math.max(Number(attribute.start[who]), highest.get(`${index} ${who}`) ?? 0);
      if (asBoxes && attribute.track && size <= mostBoxes) addTrack(parent, index, who, size);
      else if (changing.has(index) || attribute.start[who] !== "false") addFact(facts, index, who);
    });
  }

  if (game.attributes.some((attribute) => attribute.of === "game" && !attribute.quiet)) {
    addAttributes(addElement(root, "h2", "", "The game"), "game", 0, false);
  }
  game.sides.forEach((side, sideIndex) => {
    addAttributes(addElement(root, "h2", "", side.name), "side", sideIndex, false);
    const cards = addElement(root, "div", "cards");
    cards.style.setProperty("--side", side.colour);
    game.figures.forEach((figure, i) => {
      if (figure.side !== sideIndex) return;
      const card = addElement(cards, "div", "card");
      addElement(card, "div", "name", game.hasGround ? `${i + 1}. ${figure.name}` : figure.name);
      addAttributes(card, "figure", i, true);
      updates.push((scene) => {
        card.className = ["card", ...scene.marks(i)].join(" ");
        if (scene.actor === i) keepInView(card);
      });
    });
  });

  return (scene) => updates.forEach((update) => update(scene));
}
