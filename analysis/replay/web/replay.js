// Steps through the story. Step N is the game as it stands once N lines have been told.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);
  const game = JSON.parse(byId("data").textContent);
  game.hasGround = game.ground.size[0] > 0 && game.ground.size[1] > 0;
  const longestNameFirst = [...game.figures.keys()].sort((a, b) => game.figures[b].name.length - game.figures[a].name.length);

  // The other figures that a line names: its target, or its cause.
  function namedIn(line) {
    const isLetter = (character) => /[\p{L}\p{N}]/u.test(character ?? "");
    const found = [];
    let text = line.figure < 0 ? "" : line.text;
    for (const figure of longestNameFirst) {
      const name = game.figures[figure].name;
      const at = text.indexOf(name);
      if (at < 0 || isLetter(text[at - 1]) || isLetter(text[at + name.length])) continue;
      text = text.replaceAll(name, " ");
      if (figure !== line.figure) found.push(figure);
    }
    return found;
  }

  function sceneAt(step) {
    const values = game.attributes.map((attribute) => [...attribute.start]);
    const positions = game.figures.map((figure) => figure.at);
    const told = game.lines.slice(0, step);
    let cameFrom = [];
    for (const line of told) {
      cameFrom = line.moves.map(([figure]) => [figure, positions[figure]]);
      for (const [attribute, who, value] of line.changes) values[attribute][who] = value;
      for (const [figure, to] of line.moves) positions[figure] = to;
    }
    const now = told.at(-1) ?? {figure: -1, chain: 0};
    const inChain = new Set(told.filter((line) => now.chain > 0 && line.chain === now.chain).map((line) => line.figure));

    function marks(figure) {
      const found = [];
      game.attributes.forEach((attribute, i) => {
        if (attribute.of !== "figure" || attribute.gone.length === 0) return;
        if (attribute.gone.includes(values[i][figure])) found.push("gone");
        else if (!attribute.start.includes(values[i][figure])) found.push("shaken");
      });
      if (inChain.has(figure)) found.push("in-chain");
      if (figure === now.figure) found.push("acting");
      return found;
    }
    return {values, positions, cameFrom, marks, chain: now.chain, actor: now.figure, others: namedIn(now)};
  }

  const story = byId("story");
  const views = [makeRoster(byId("roster"), game)];
  if (game.hasGround) views.push(makeMap(byId("map"), game));
  byId("replay").classList.toggle("no-ground", !game.hasGround);
  const items = game.lines.map((line, i) => {
    const item = addElement(story, "li", line.opens ? `${line.kind} opens` : line.kind);
    item.style.setProperty("--depth", line.depth);
    if (line.link > 0) addElement(item, "span", "link", line.link);
    item.append(line.text);
    item.addEventListener("click", () => jump(i + 1));
    return item;
  });

  let step = 0;
  let timer = null;

  function show(wanted) {
    step = Math.min(Math.max(wanted, 0), items.length);
    const scene = sceneAt(step);
    for (const view of views) view(scene);
    items.forEach((item, i) => {
      item.classList.toggle("now", i === step - 1);
      item.classList.toggle("in-chain", scene.chain > 0 && game.lines[i].chain === scene.chain);
    });
    story.classList.toggle("unstarted", step === 0);
    story.scrollTop = step === 0 ? 0 : items[step - 1].offsetTop - story.clientHeight / 2;
    byId("slider").value = step;
    byId("counter").textContent = `${step} of ${items.length}`;
    byId("first").disabled = byId("back").disabled = step === 0;
    byId("last").disabled = byId("next").disabled = step === items.length;
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    byId("play").textContent = "Play";
  }

  function play() {
    show(step === items.length ? 1 : step + 1);
    if (step === items.length) return pause();
    timer = setTimeout(play, Number(byId("pace").value));
    byId("play").textContent = "Pause";
  }

  function jump(wanted) {
    pause();
    show(wanted);
  }

  const moves = {
    first: () => jump(0),
    back: () => jump(step - 1),
    play: () => (timer === null ? play() : pause()),
    next: () => jump(step + 1),
    last: () => jump(items.length),
  };
  const keys = {Home: moves.first, ArrowLeft: moves.back, " ": moves.play, ArrowRight: moves.next, End: moves.last};
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
  byId("slider").max = items.length;
  byId("slider").addEventListener("input", (event) => jump(Number(event.target.value)));
  document.addEventListener("keydown", (event) => {
    const usesKeyItself = event.target.matches(event.key === " " ? "button, select" : "input, select");
    if (!Object.hasOwn(keys, event.key) || usesKeyItself || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  show(0);
})();
