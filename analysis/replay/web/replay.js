// Steps through the story, by its buttons and by keys.
"use strict";

/**
 * @param {HTMLElement} story
 * @param {Game} game
 * @param {(step: number) => void} jump
 * @returns {View}
 */
function makeStory(story, game, jump) {
  const items = game.lines.map((line, i) => {
    const item = addElement(story, "li", line.opens ? `${line.kind} opens` : line.kind);
    item.style.setProperty("--depth", String(line.depth));
    if (line.link > 0) addElement(item, "span", "link", String(line.link));
    item.append(line.text);
    item.addEventListener("click", () => jump(i + 1));
    return item;
  });
  return ({ step, chain }) => {
    items.forEach((item, i) => {
      item.classList.toggle("now", i === step - 1);
      item.classList.toggle("in-chain", chain > 0 && game.lines[i].chain === chain);
    });
    story.classList.toggle("unstarted", step === 0);
    story.scrollTop = step === 0 ? 0 : items[step - 1].offsetTop - story.clientHeight / 4;
  };
}

/**
 * The keys drive the replay whatever was last clicked. Only a control reached with Tab keeps the keys that work it.
 * @param {Record<string, () => void>} keys
 */
function listenForKeys(keys) {
  let tabbed = false;
  document.addEventListener("pointerdown", () => (tabbed = false));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") tabbed = true;
    if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target instanceof HTMLElement) {
      if (tabbed && event.target.matches(event.key === " " ? "button, select" : "input, select")) return;
      if (!tabbed) event.target.blur(); // or Space would press it when it is let go
    }
    event.preventDefault();
    keys[event.key]();
  });
}

/** @param {Game} game */
function startReplay(game) {
  const steps = game.lines.length;
  const slider = byId("slider", HTMLInputElement);
  const follow = byId("follow", HTMLSelectElement);
  /** @param {string} id */
  const button = (id) => byId(id, HTMLButtonElement);
  let step = 0;
  /** @type {number | undefined} */
  let timer;

  const views = [
    makeStory(byId("story", HTMLElement), game, jump),
    makeRoster(byId("roster", HTMLElement), byId("followed", HTMLElement), game, choose),
  ];
  if (hasGround(game)) {
    // First, since the other views measure the page, and markers not yet placed would then glide in from the corner.
    views.unshift(makeMap(byId("map", SVGSVGElement), game, choose));
    drawKey(byId("key", HTMLElement), game);
  }
  byId("replay", HTMLElement).classList.toggle("no-ground", !hasGround(game));

  /** @param {number} wanted */
  function show(wanted) {
    step = Math.min(Math.max(wanted, 0), steps);
    const scene = sceneAt(game, step, Number(follow.value));
    for (const view of views) view(scene);
    slider.valueAsNumber = step;
    byId("counter", HTMLElement).textContent = `${step} of ${steps}`;
    // Not `disabled`, as some browsers send no keys while such a button has the focus.
    for (const id of ["first", "back"]) button(id).setAttribute("aria-disabled", String(step === 0));
    for (const id of ["next", "last"]) button(id).setAttribute("aria-disabled", String(step === steps));
  }

  /** @param {number} figure */
  function choose(figure) {
    follow.value = String(Number(follow.value) === figure ? -1 : figure);
    show(step);
  }

  function pause() {
    clearTimeout(timer);
    timer = undefined;
    button("play").textContent = "Play";
  }

  function play() {
    show(step === steps ? 1 : step + 1);
    if (step === steps) return pause();
    timer = setTimeout(play, Number(byId("pace", HTMLSelectElement).value));
    button("play").textContent = "Pause";
  }

  /** @param {number} wanted */
  function jump(wanted) {
    pause();
    show(wanted);
  }

  const moves = {
    first: () => jump(0),
    back: () => jump(step - 1),
    play: () => (timer === undefined ? play() : pause()),
    next: () => jump(step + 1),
    last: () => jump(steps),
  };
  for (const [id, move] of Object.entries(moves)) button(id).addEventListener("click", move);
  listenForKeys({ Home: moves.first, ArrowLeft: moves.back, " ": moves.play, ArrowRight: moves.next, End: moves.last });
  slider.max = String(steps);
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  game.figures.forEach((_, i) => follow.add(new Option(figureCaption(game, i), String(i))));
  follow.addEventListener("change", () => show(step));
  show(0);
}

startReplay(JSON.parse(byId("data", HTMLScriptElement).text));
