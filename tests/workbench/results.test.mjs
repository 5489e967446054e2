// The main paths, which are followed in every browser.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";

import { NOW, pageTests, SCENARIOS } from "./harness.mjs";

const test = pageTests();

test("it opens on the ambush, whose result sharpens to the native bytes in every format", async (bench) => {
  await bench.page.evaluateOnNewDocument(() => {
    window.lines = new Set();
    const note = () => window.lines.add(document.querySelector(".command")?.textContent);
    new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
  });
  await bench.load();
  await bench.pick("Games", "10000");
  await bench.settle();
  const lines = await bench.page.evaluate(() => [...window.lines].filter(Boolean));
  assert.deepEqual(
    lines.slice(0, 2),
    ["1000", "10000"].map((games) => `sandtable run bridge_ambush --trials ${games}`),
  );
  await bench.shows(`${NOW} .command`, /10000$/);
  await bench.page.waitForSelector("iframe.shown.drawn");
  for (const format of ["csv", "html", "xlsx"]) await bench.assertNative(NOW, format);
});

test("one seed gives the native CSV for every shipped game", async (bench) => {
  await bench.start();
  await bench.type("Seed", "77");
  for (const game of readdirSync(SCENARIOS).filter((name) => name.endsWith(".json"))) {
    await bench.pick("Game", game);
    await bench.settle();
    assert.equal(await bench.text(`${NOW} .command`), `sandtable run ${game.slice(0, -5)} --trials 1000 --seed 77`);
    await bench.assertNative(NOW);
  }
});

test("a change is shown beside the result before, with its verdict, and outlasts a reload", async (bench) => {
  await bench.start();
  await bench.click("cover");
  await bench.settle();
  await bench.shows(".verdict", /^With cover, 'Wins, indians' goes from/);
  await (await bench.find("indians.count")).press("ArrowLeft");
  await bench.settle();
  await bench.reload();
  assert.equal(await bench.value("cover"), true);
  assert.equal(await bench.value("Value of indians.count"), "5");
  assert.equal(
    await bench.text('[aria-label="Before"] .command'),
    "sandtable run bridge_ambush --with cover --trials 1000",
  );
  await bench.assertNative(NOW);
  const compare = "sandtable compare bridge_ambush --both cover --set indians.count=5 --trials 1000";
  const { findings } = JSON.parse(bench.shell(`${compare} --json -`));
  assert.match(findings[0], /That is real/);
  assert.equal(await bench.text(".verdict p:not(.caption)"), findings.join("\n"));
  await bench.click("Every difference");
  assert.equal(await bench.text('[aria-label="Differences"] .command'), compare);

  await bench.click("Undo");
  assert.equal(await bench.value("Value of indians.count"), "6");
  await bench.click("Redo");
  await bench.click("Reset");
  assert.deepEqual([await bench.value("cover"), await bench.value("Value of indians.count")], [false, "6"]);
  await bench.click("Undo");
  assert.deepEqual([await bench.value("cover"), await bench.value("Value of indians.count")], [true, "5"]);
});
