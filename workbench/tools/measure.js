// For the benchmark: prints, as JSON, the seconds until the page's first result, and the processor's seconds for one
// worker to play the games.
//
//   node measure.js PAGE
import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { startBrowser } from "./browser.js";

const GAMES = 100_000;

/** The processor time of each worker's thread, as Linux counts it. @param {number} pid */
function workersSeconds(pid) {
  return readdirSync(`/proc/${pid}/task`).flatMap((thread) => {
    const read = (/** @type {string} */ name) => readFileSync(`/proc/${pid}/task/${thread}/${name}`, "utf8");
    return read("comm").startsWith("DedicatedWorker") ? parseInt(read("schedstat")) / 1e9 : [];
  });
}

const address = pathToFileURL(process.argv[2] ?? "").href;
const browser = await startBrowser("chromium");
try {
  const system = await browser.target().createCDPSession();
  const processorSeconds = async () => {
    const { processInfo } = await system.send("SystemInfo.getProcessInfo");
    return processInfo
      .filter(({ type }) => type === "renderer")
      .flatMap(({ id }) => workersSeconds(id))
      .reduce((sum, seconds) => sum + seconds, 0);
  };
  const page = await browser.newPage();
  page.setDefaultTimeout(600_000);
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(address);
  const drawn = await page.waitForFunction(
    () => document.querySelector("iframe.shown.drawn") && performance.now() / 1000,
    { polling: "mutation" },
  );
  const first = await drawn.jsonValue();

  await page.evaluateOnNewDocument(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 }));
  await page.reload();
  // Fewer games first, in which the browser compiles what is hot.
  await (await page.waitForSelector("#result select"))?.select(String(GAMES / 10));
  await page.waitForSelector('#result[aria-busy="false"]');
  const start = await processorSeconds();
  await page.select("#result select", String(GAMES));
  await page.waitForFunction(
    (ending) => document.querySelector(".command")?.textContent.endsWith(ending),
    { polling: 200 },
    ` ${GAMES}`,
  );
  console.log(JSON.stringify({ first, games: GAMES, worker: (await processorSeconds()) - start }));
} finally {
  await browser.close();
}
