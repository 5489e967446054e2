// Each form gives what its command line gives. The workers' memory is capped, so that one can run out.
import assert from "node:assert/strict";

import { NOW, pageTests, until } from "./harness.mjs";

const test = pageTests(["--js-flags=--wasm-max-mem-pages=2048"]);

async function ask(bench, tab, typed = {}, picked = {}) {
  await bench.click(tab);
  for (const [label, value] of Object.entries(picked)) await bench.pick(label, value);
  for (const [label, text] of Object.entries(typed)) await bench.type(label, text);
  await bench.click("Run");
  await bench.settle("question");
  assert.equal(await bench.text(".notice"), "");
  await bench.page.waitForSelector("#question iframe.shown.drawn");
  return bench.assertNative("#question");
}

test("sweep, sensitivity, odds, replay and tune", async (bench) => {
  await bench.start();
  await bench.type("Value of per_round", "22");
  await ask(bench, "Sweep", { "Games at each point": "100", Step: "5" });
  assert.equal(await bench.text(".command"), "sandtable sweep bridge_ambush --vary per_round=15:25:5 --trials 100");
  await ask(bench, "Sensitivity", { "Games for each value": "30" });
  await ask(bench, "Odds", { Vary: "range=6:12:6 rounds=1:2" }, { Throw: "hit" });
  await ask(bench, "Replay", {}, { "Which game": "winner is colonials" });
  const map = await (await bench.page.$("#question iframe.shown")).contentFrame();
  assert.ok(await map.$("#map *"));

  await ask(
    bench,
    "Tune",
    { From: "3", To: "5", "Games to confirm": "300", Target: "30:70%" },
    { "Aim for": "win_rate.indians" },
  );
  await bench.click("Keep as a variant");
  assert.equal(await bench.value("tuned"), true);
  await bench.click("Result");
  await bench.shows(`${NOW} .command`, /--with tuned --set per_round=22/);
});

test("matchups, cost and solve", async (bench) => {
  await bench.start();
  await bench.click("Cost");
  await bench.shows(".empty", /no profiles/);
  await ask(bench, "Match-ups", { "Games for each pair": "10" });
  await bench.pick("Game", "squads.json");
  await ask(bench, "Match-ups", { "Games for each pair": "10" });
  await ask(bench, "Cost", { "Pairs of armies": "100", "Games for each pair": "2" });
  await bench.pick("Game", "pig.json");
  await bench.type("Value of goal", "12");
  await ask(bench, "Solve", { "Games of the play found": "1000" });
  await bench.click("Keep as a variant");
  await bench.click("Result");
  await bench.shows(".verdict", /^With strategy, /);
});

test("a long job shows its progress, leaves the page in use, and stops", async (bench) => {
  await bench.start();
  await bench.click("Sweep");
  await bench.type("Games at each point", "100000");
  await bench.click("Run");
  await bench.page.waitForSelector("#question progress[value]");
  await bench.click("Result");
  await bench.click("cover");
  await bench.shows(".verdict", /^With cover/);
  await bench.click("Sweep");
  await bench.click("Stop");
  await bench.shows("#question [role=status]", /Stopped/);
  await ask(bench, "Sweep", { "Games at each point": "10" });
});

test("a worker that runs out of memory says so, and loses nothing", async (bench) => {
  await bench.start();
  await bench.click("cover");
  await bench.click("Odds");
  await bench.pick("Throw", "");
  await bench.type("Dice", "d1000000 * 1000 + d1000");
  await bench.click("Run");
  await bench.shows(".notice", /ran out of memory.*Your work is unharmed/);
  await ask(bench, "Odds", { Dice: "2d6" });
  assert.equal(await bench.value("cover"), true);
});

test("it fits a phone, and the keyboard reaches everything", async (bench) => {
  await bench.start();
  const focused = () =>
    bench.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  await until("the slider", async () => (await bench.page.keyboard.press("Tab"), (await focused()) === "per_round"));
  await bench.page.keyboard.press("ArrowRight");
  await bench.shows(".verdict", /^With per_round=21/);
  await (await bench.find("Skip to the results")).press("Enter");
  await bench.page.keyboard.press("ArrowRight");
  assert.equal(await focused(), "Sweep");
  await bench.page.waitForSelector("#question");

  await bench.page.setViewport({ width: 390, height: 800 });
  for (const tab of ["Tune", "Result", "Rules", "Tables", "Text", "Numbers"]) {
    await bench.click(tab);
    assert.ok(await bench.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), tab);
  }
  await bench.shows(".headline", /^With per_round=21/);
});
