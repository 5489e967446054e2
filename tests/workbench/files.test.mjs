// Changing the rules, and files coming in and going out.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { NOW, pageTests, SCENARIOS, until, unzipSync } from "./harness.mjs";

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

// Replaces the first such words in the editor by typing.
async function retype(bench, words, text) {
  await bench.page.click(".cm-content");
  await bench.page.keyboard.down("Control");
  await bench.page.keyboard.press("f");
  await bench.page.keyboard.up("Control");
  await bench.page.keyboard.type(words);
  await bench.page.keyboard.press("Enter");
  await bench.page.keyboard.press("Escape");
  await bench.page.keyboard.type(text);
}

test("grids change profiles, armies and tables, and an overlay holds the changes", async (bench) => {
  await bench.start();
  await bench.pick("Game", "squads.json");
  await bench.click("Tables");
  await bench.type("unit.troopers.weapons", "rifle, blade");
  await bench.type("to_wound.equal.gives", "3");
  await bench.settle();
  await bench.shows(".verdict", /^With to_wound.equal.gives=3, /);
  const csv = await bench.assertNative(NOW);
  bench.write("changes.json", await bench.download("Save overlay", "changes.json"));
  assert.equal(String(bench.shell("sandtable run squads --with changes.json --trials 1000 --csv -")), String(csv));

  await bench.pick("Game", "generals.json");
  await bench.type("chart.timid.D", "10");
  await bench.shows(".notice", /the bands of 'chart' would cross/);
  await bench.click("Undo the change");
  await bench.settle();
  assert.deepEqual([await bench.text(".notice"), await bench.value("chart.timid.D")], ["", "70"]);
});

test("the editor marks a finding at its line, and a zip of the edit runs to the same bytes", async (bench, newBench) => {
  await bench.start();
  await bench.click("duck");
  await bench.click("Text");
  await retype(bench, "good_shot", "gud_shot");
  await bench.shows(".cm-lintRange-error", /^gud_shot$/);
  const line = readFileSync(`${SCENARIOS}/bridge_ambush.json`, "utf8").split("good_shot")[0].split("\n").length;
  await bench.shows(".findings", new RegExp(`bridge_ambush.json, line ${line} .*did you mean 'good_shot'`));
  await bench.shows("#result", /These results are from before your last change/);

  await retype(bench, "gud_shot", "poor_shot");
  await bench.settle();
  await bench.shows(".verdict", /^With the edited rules.* goes from .* That is real/);
  assert.equal(await bench.text(".cm-lintRange-error"), "");
  const csv = await bench.download("CSV", "bridge_ambush-run.csv", NOW);
  assert.notEqual(String(bench.shell("sandtable run bridge_ambush --with duck --trials 1000 --csv -")), String(csv));

  const zip = await bench.download("Save zip", "bridge_ambush.zip");
  for (const [name, bytes] of Object.entries(unzipSync(zip))) bench.write(name, bytes);
  assert.equal(String(bench.shell(`eval "$(grep ^sandtable README.txt) --quiet"; cat result.csv`)), String(csv));

  await bench.click("Reset");
  await bench.openFiles({ "sent.zip": zip });
  await bench.shows(`${NOW} .command`, /--with duck/);
  await bench.settle();
  assert.deepEqual(await bench.download("CSV", "bridge_ambush-run.csv", NOW), csv);

  // A second tab does not store its work over the first one's.
  const other = await newBench();
  await other.load();
  await bench.page.bringToFront();
  await bench.click("Undo");
  await bench.page.waitForSelector('[data-saved="true"]');
  await other.page.bringToFront();
  await other.click("cover");
  await other.shows(".notice", /Another tab has stored its own work/);
});

test("dropped files are kept as bytes, and their text stays text", async (bench) => {
  await bench.start();
  const game = Buffer.from(`\ufeff${DUEL}`, "utf16le");
  await bench.page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [
      ["duel.json", [...game]],
      ["units.csv", [...UNITS]],
    ],
  );
  await bench.shows(`${NOW} .command`, /^sandtable run duel /);
  await bench.click("Tables");
  await bench.type("O'Neil.kind", "Général");
  await bench.settle();
  const files = unzipSync(await bench.download("Save zip", "duel.zip"));
  assert.deepEqual([Buffer.from(files["duel.json"]), Buffer.from(files["lists/units.csv"])], [game, UNITS]);
  for (const [name, bytes] of Object.entries(files)) bench.write(name, bytes);
  await bench.assertNative(NOW);

  assert.ok((await bench.text(".grid th")).includes(MARKUP));
  const frame = await (await bench.page.waitForSelector('[aria-label="Before"] iframe.shown.drawn')).contentFrame();
  assert.equal(await frame.$eval("h1", (heading) => heading.textContent), `Duel ${MARKUP}`);
  assert.equal(await frame.evaluate(() => origin), "null");
  assert.deepEqual(
    await bench.page.evaluate(() => [window.pwned ?? 0, document.querySelectorAll("img[src=x]").length]),
    [0, 0],
  );
});

test("a bad file gets a clear message, and loses nothing", async (bench) => {
  await bench.start();
  await bench.type("Value of per_round", "25");
  await bench.openFiles({ "units.xlsx": "PK", "cut.zip": "PK\x03\x04" });
  await bench.shows(".notice", /units.xlsx was not opened: .*saved as CSV.\ncut.zip was not opened/);
  await bench.openFiles({ "house.json": '{\n  "params": {"boxes": 8\n' });
  await bench.shows(".notice", /house.json:\d+:\d+: /);
  await bench.click("Show in the text");
  assert.equal(await bench.value("File"), "house.json");
  await bench.openFiles({ "house.json": '{"params": {"boxes": 8}}' });
  await bench.shows(`${NOW} .command`, /--with house --set per_round=25/);
  await bench.click("New game");
  await until("the new game", async () => (await bench.value("Game")) === "my_game.json");
  await bench.settle();
  await bench.pick("Game", "bridge_ambush.json");
  await bench.shows(`${NOW} .command`, /--with house --set per_round=25/);
});

test("with storage refused, it says so and still works", async (bench) => {
  await bench.page.evaluateOnNewDocument(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  await bench.start();
  await bench.click("cover");
  await bench.shows(".verdict", /^With cover/);
  assert.match(await bench.text(".notice"), /refuses to store your work.*download the zip/);
  assert.ok("variants/cover.json" in unzipSync(await bench.download("Save zip", "bridge_ambush.zip")));
});
