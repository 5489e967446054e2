// Each form gives what its command line gives. The workers' memory is capped, so that one can run out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { pageTests } from "./harness.mjs";
import { NOW, until } from "./user.mjs";

const test = pageTests(["--js-flags=--wasm-max-mem-pages=1024"]);

const FORD = Object.fromEntries(
  ["ford.json", "units.csv"].map((name) => [name, readFileSync(new URL(`ford/${name}`, import.meta.url))]),
);

/**
 * @param {import("./user.mjs").User} user @param {string} tab
 * @param {Record<string, string>} typed @param {Record<string, string>} picked
 */
async function ask(user, tab, typed = {}, picked = {}) {
  await user.click(tab);
  for (const [label, value] of Object.entries(picked)) await user.pick(label, value);
  for (const [label, text] of Object.entries(typed)) await user.type(label, text);
  await user.click("Run");
  await user.settle("question");
  assert.equal(await user.text(".notice"), "");
  await user.report("#question");
  return user.assertNative("#question");
}

test("sweep, sensitivity, odds, replay and tune", async (user) => {
  await user.start();
  await user.type("Value of per_round", "22");
  await ask(user, "Sweep", { "Games at each point": "100", Step: "5" });
  assert.equal(await user.text(".command"), "sandtable sweep bridge_ambush --vary per_round=15:25:5 --trials 100");
  await ask(user, "Sensitivity", { "Games for each value": "30" });
  await ask(user, "Odds");
  await ask(user, "Odds", { rounds: "1:2", Vary: "range=6:12:6" }, { Throw: "hit" });
  assert.equal(
    await user.text(".command"),
    "sandtable odds bridge_ambush hit --set per_round=22 --vary rounds=1:2 --vary range=6:12:6",
  );
  await ask(user, "Replay", {}, { "Which game": "winner is colonials" });
  const map = await user.report("#question");
  assert.ok(await map.$("#map *"));

  await ask(
    user,
    "Tune",
    { From: "3", To: "5", "Games to confirm": "300", Target: "30:70%" },
    { "Aim for": "win_rate.indians" },
  );
  await user.click("Keep as a variant");
  assert.equal(await user.value("tuned"), true);
  await user.click("Result");
  await user.shows(`${NOW} .command`, /--with tuned --set per_round=22/);
});

test("matchups, cost and solve", async (user) => {
  await user.start();
  await user.click("Cost");
  await user.shows(".empty", /no profiles/);
  await ask(user, "Match-ups", { "Games for each pair": "10" });
  await user.openFiles(FORD);
  await until("the ford", async () => (await user.value("Game")) === "ford.json");
  for (const [name, text] of Object.entries(FORD)) user.write(name, text);
  await ask(user, "Match-ups", { "Games for each pair": "10" });
  await ask(user, "Cost", { "Pairs of armies": "30", "Games for each pair": "20" });
  await user.click("Keep as a variant");
  assert.equal(await user.value("prices"), true);
  await user.pick("Game", "pig.json");
  await user.type("Value of goal", "12");
  await ask(user, "Solve", { "Games of the play found": "1000" });
  await user.click("Keep as a variant");
  await user.click("Result");
  await user.shows(".verdict", /^With strategy, /);
});

test("a long job shows its progress, leaves the page in use, and stops", async (user) => {
  await user.start();
  await user.click("Sweep");
  await user.type("Games at each point", "100000");
  await user.click("Run");
  await user.page.waitForSelector("#question progress[value]");
  await user.click("Result");
  await user.click("cover");
  await user.shows(".verdict", /^With cover/);
  await user.click("Sweep");
  await user.click("Stop");
  await user.shows("#question [role=status]", /Stopped/);
  await ask(user, "Sweep", { "Games at each point": "10" });
});

test("a worker that runs out of memory says so, and loses nothing", async (user) => {
  await user.start();
  await user.pick("Game", "pig.json");
  await user.type("Value of hold_at", "25");
  await user.click("Solve");
  await user.click("Run");
  await user.shows(".notice", /ran out of memory.*Your work is unharmed/);
  await ask(user, "Odds", { Dice: "2d6" });
  assert.equal(await user.value("Value of hold_at"), "25");
});

test("it fits a phone, and the keyboard reaches everything", async (user) => {
  await user.start();
  const focused = () =>
    user.page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
  await until("the slider", async () => (await user.page.keyboard.press("Tab"), (await focused()) === "per_round"));
  await user.page.keyboard.press("ArrowRight");
  await user.shows(".verdict", /^With per_round=21/);
  await (await user.find("Skip to the results")).press("Enter");
  await user.page.keyboard.press("ArrowRight");
  assert.equal(await focused(), "Sweep");
  await user.page.waitForSelector("#question");

  await user.page.setViewport({ width: 390, height: 800 });
  for (const tab of ["Tune", "Result", "Rules", "Tables", "Text", "Numbers"]) {
    await user.click(tab);
    assert.ok(await user.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), tab);
  }
  await user.shows(".headline", /^With per_round=21/);
});
