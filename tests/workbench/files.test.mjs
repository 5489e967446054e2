// Changing the rules, and files coming in and going out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { pageTests, SCENARIOS } from "./harness.mjs";
import { BEFORE, NOW, until } from "./user.mjs";

const test = pageTests();

const MARKUP = "<img src=x onerror=parent.pwned=1></script>";
const DUEL = JSON.stringify({
  title: `Duel ${MARKUP}`,
  about: MARKUP,
  params: { bonus: { value: 0, about: MARKUP } },
  profiles: { unit: { file: "lists/units.csv" } },
  attributes: { kind: { one_of: "unit" }, score: { start: 0, of: "side" } },
  turn: { limit: 1, phases: { act: { each: "figure", do: "score += d6 + kind.skill + bonus" } } },
  victory: { score: "score" },
  sides: { red: { figures: { [MARKUP]: { kind: "Général" } } }, blue: { figures: { "O'Neil": { kind: "Levy" } } } },
});
const UNITS = Buffer.from("Unit;Skill\r\nGénéral;2\r\nLevy;1\r\n", "latin1");

/**
 * Replaces the first such words in the editor by typing.
 * @param {import("./user.mjs").User} user @param {string} words @param {string} text
 */
async function retype(user, words, text) {
  await user.page.click(".cm-content");
  await user.pressControl("f");
  await user.page.keyboard.type(words);
  await user.page.keyboard.press("Enter");
  await user.page.keyboard.press("Escape");
  await user.page.keyboard.type(text);
}

test("grids change profiles, armies and tables, and an overlay holds the changes", async (user) => {
  await user.start();
  await user.pick("Game", "squads.json");
  await user.click("Tables");
  await user.type("unit.troopers.weapons", "rifle, blade");
  await user.type("to_wound.equal.gives", "3");
  await user.settle();
  await user.shows(".verdict", /^With to_wound.equal.gives=3, /);
  const csv = await user.assertNative(NOW);
  user.write("changes.json", await user.download("Save overlay", "changes.json"));
  assert.equal(user.shell("sandtable run squads --with changes.json --trials 1000 --csv -"), String(csv));

  await user.pick("Game", "generals.json");
  await user.type("chart.timid.D", "10");
  await user.shows(".notice", /the bands of 'chart' would cross/);
  await user.click("Undo the change");
  await user.settle();
  assert.deepEqual([await user.text(".notice"), await user.value("chart.timid.D")], ["", "70"]);
});

test("the editor marks a finding at its line, and a zip of the edit runs to the same bytes", async (user, inNewTab) => {
  await user.start();
  await user.click("duck");
  await user.click("Text");
  await retype(user, "good_shot", "gud_shot");
  await user.shows(".cm-lintRange-error", /^gud_shot$/);
  const line = readFileSync(`${SCENARIOS}/bridge_ambush.json`, "utf8").split("good_shot")[0]?.split("\n").length;
  await user.shows(".findings", new RegExp(`bridge_ambush.json, line ${line} .*did you mean 'good_shot'`));
  await user.shows("#result", /These results are from before your last change/);

  await retype(user, "gud_shot", "poor_shot");
  await user.settle();
  await user.shows(".verdict", /^With the edited rules.* goes from .* That is real/);
  assert.equal(await user.text(".cm-lintRange-error"), "");
  const csv = await user.download("CSV", "bridge_ambush-run.csv", NOW);
  assert.notEqual(user.shell("sandtable run bridge_ambush --with duck --trials 1000 --csv -"), String(csv));

  const zip = await user.download("Save zip", "bridge_ambush.zip");
  user.unpack(zip);
  assert.equal(user.shell(`eval "$(grep ^sandtable README.txt) --quiet"; cat result.csv`), String(csv));

  await user.click("Reset");
  await user.openFiles({ "sent.zip": zip });
  await user.shows(`${NOW} .command`, /--with duck/);
  await user.settle();
  assert.deepEqual(await user.download("CSV", "bridge_ambush-run.csv", NOW), csv);

  // A second tab does not store its work over the first one's.
  const other = await inNewTab();
  await other.load();
  await user.page.bringToFront();
  await user.click("Undo");
  await user.page.waitForSelector('[data-saved="true"]');
  await other.page.bringToFront();
  await other.click("cover");
  await other.shows(".notice", /Another tab has stored its own work/);
});

test("dropped files are kept as bytes, and their text stays text", async (user) => {
  await user.start();
  const game = Buffer.from(`\ufeff${DUEL}`, "utf16le");
  await user.page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of Object.entries(files))
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    { "duel.json": [...game], "units.csv": [...UNITS] },
  );
  await user.shows(`${NOW} .command`, /^sandtable run duel /);
  await user.click("Tables");
  await user.type("O'Neil.kind", "Général");
  await user.settle();
  const files = user.unpack(await user.download("Save zip", "duel.zip"));
  assert.deepEqual([files.get("duel.json"), files.get("lists/units.csv")], [game, UNITS]);
  await user.assertNative(NOW);

  assert.ok((await user.text(".grid th")).includes(MARKUP));
  const frame = await user.report(BEFORE);
  assert.equal(await frame.$eval("h1", (heading) => heading.textContent), `Duel ${MARKUP}`);
  assert.equal(await frame.evaluate(() => origin), "null");
  assert.deepEqual(
    await user.page.evaluate(() => ["pwned" in window, document.querySelectorAll("img[src=x]").length]),
    [false, 0],
  );
});

test("a bad file gets a clear message, and loses nothing", async (user) => {
  await user.start();
  await user.type("Value of per_round", "25");
  await user.openFiles({ "units.xlsx": "PK", "cut.zip": "PK\x03\x04" });
  await user.shows(".notice", /units.xlsx was not opened: .*saved as CSV.*\ncut.zip was not opened/);
  await user.openFiles({ "house.json": '{\n  "params": {"boxes": 8\n' });
  await user.shows(".notice", /house.json:\d+:\d+: /);
  await user.click("Show in the text");
  assert.equal(await user.value("File"), "house.json");
  await user.openFiles({ "house.json": '{"params": {"boxes": 8}}' });
  await user.shows(`${NOW} .command`, /--with house --set per_round=25/);
  await user.click("New game");
  await until("the new game", async () => (await user.value("Game")) === "my_game.json");
  await user.settle();
  await user.pick("Game", "bridge_ambush.json");
  await user.shows(`${NOW} .command`, /--with house --set per_round=25/);
});

test("with storage refused, it says so and still works", async (user) => {
  await user.page.evaluateOnNewDocument(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await user.start();
  await user.click("cover");
  await user.shows(".verdict", /^With cover/);
  assert.match(await user.text(".notice"), /refuses to store your work.*download the zip/);
  assert.ok(user.unpack(await user.download("Save zip", "bridge_ambush.zip")).has("variants/cover.json"));
});
