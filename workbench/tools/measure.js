// For the benchmark: prints, as JSON, the seconds until the page's first result, and those of one worker's games.
//
//   node measure.js PAGE GAMES
import { pathToFileURL } from "node:url";

import { startBrowser } from "./browser.js";

const [file = "", games = ""] = process.argv.slice(2);
const browser = await startBrowser("chromium");
try {
  const page = await browser.newPage();
  page.setDefaultTimeout(600_000);
  await page.goto(pathToFileURL(file).href);
  const drawn = await page.waitForFunction(
    () => document.querySelector("iframe.shown.drawn") && performance.now() / 1000,
    { polling: "mutation" },
  );
  const first = await drawn.jsonValue();

  await page.evaluateOnNewDocument(() => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 });
    // The time from each command to the answer that is its outcome.
    window.Worker = class extends Worker {
      /** @override @param {{ words?: string[] }} message */
      postMessage(message) {
        const start = performance.now();
        const answered = new AbortController();
        const hear = (/** @type {MessageEvent<object>} */ { data }) => {
          if (!("outcome" in data)) return;
          performance.measure(message.words?.slice(0, 4).join(" ") ?? "", { start });
          answered.abort();
        };
        this.addEventListener("message", hear, { signal: answered.signal });
        super.postMessage(message);
      }
    };
  });
  await page.reload();
  const timed = await page.waitForFunction(
    (name) => performance.getEntriesByName(name)[0]?.duration,
    { polling: 500 },
    `run bridge_ambush --trials ${games}`,
  );
  console.log(JSON.stringify({ first, worker: ((await timed.jsonValue()) ?? NaN) / 1000 }));
} finally {
  await browser.close();
}
