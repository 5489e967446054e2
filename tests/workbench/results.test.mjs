// The main paths, which are followed in every browser.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";

import { pageTests, SCENARIOS } from "./harness.mjs";
import { BEFORE, NOW } from "./user.mjs";

const test = pageTests();

test("it opens on the ambush, whose result sharpens to the native bytes in every format", async (user) => {
  await user.page.evaluateOnNewDocument(() => {
    const note = () => performance.mark(document.querySelector(".command")?.textContent ?? "");
    new MutationObserver(note).observe(document, { subtree: true, childList: true, characterData: true });
  });
  await user.load();
  await user.pick("Games", "10000");
  await user.settle();
  const marks = await user.page.evaluate(() => performance.getEntriesByType("mark").map(({ name }) => name));
  assert.deepEqual(
    [...new Set(marks)].filter(Boolean).slice(0, 2),
    ["1000", "10000"].map((games) => `sandtable run bridge_ambush --trials ${games}`),
  );
  await user.shows(`${NOW} .command`, /10000$/);
  await user.page.waitForSelector("iframe.shown.drawn");
  for (const format of /** @type {const} */ (["csv", "html", "xlsx"])) await user.assertNative(NOW, format);
});

test("one seed gives the native CSV for every shipped game", async (user) => {
  await user.start();
  await user.type("Seed", "77");
  for (const game of readdirSync(SCENARIOS).filter((name) => name.endsWith(".json"))) {
    await user.pick("Game", game);
    await user.settle();
    assert.equal(await user.text(`${NOW} .command`), `sandtable run ${game.slice(0, -5)} --trials 1000 --seed 77`);
    await user.assertNative(NOW);
  }
});

test("a change is shown beside the result before, with its verdict, and outlasts a reload", async (user) => {
  await user.start();
  await user.click("cover");
  await user.settle();
  await user.shows(".verdict", /^With cover, 'Wins, indians' goes from/);
  await (await user.find("indians.count")).press("ArrowLeft");
  await user.settle();
  await user.reload();
  assert.equal(await user.value("cover"), true);
  assert.equal(await user.value("Value of indians.count"), "5");
  assert.equal(await user.text(`${BEFORE} .command`), "sandtable run bridge_ambush --with cover --trials 1000");
  await user.assertNative(NOW);
  const compare = "sandtable compare bridge_ambush --both cover --set indians.count=5 --trials 1000";
  // eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- it cannot see a cast in JSDoc
  const { findings } = /** @type {{ findings: string[] }} */ (JSON.parse(user.shell(`${compare} --json -`)));
  assert.match(findings[0] ?? "", /That is real/);
  assert.equal(await user.text(".verdict p:not(.caption)"), findings.join("\n"));
  await user.click("Every difference");
  assert.equal(await user.text('[aria-label="Differences"] .command'), compare);

  await user.click("Undo");
  assert.equal(await user.value("Value of indians.count"), "6");
  await user.click("Redo");
  await user.click("Reset");
  assert.deepEqual([await user.value("cover"), await user.value("Value of indians.count")], [false, "6"]);
  await user.click("Undo");
  assert.deepEqual([await user.value("cover"), await user.value("Value of indians.count")], [true, "5"]);
});
