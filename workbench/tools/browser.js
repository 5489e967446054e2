// Starts an installed browser with no window and no network, for the tests and the benchmark.
import { existsSync } from "node:fs";
import path from "node:path";

import { launch } from "puppeteer-core";

/** @param {string[]} names */
function find(...names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not installed`);
  return found;
}

/**
 * @param {string} name "chromium" or "firefox"
 * @param {{ downloads?: string, flags?: string[] }} options
 */
export function startBrowser(name, { downloads, flags = [] } = {}) {
  const patient = { timeout: 300_000, protocolTimeout: 600_000 };
  if (name === "firefox") {
    const extraPrefsFirefox = downloads ? { "browser.download.folderList": 2, "browser.download.dir": downloads } : {};
    return launch({
      ...patient,
      browser: "firefox",
      executablePath: find("firefox-esr", "firefox"),
      extraPrefsFirefox,
    });
  }
  const quiet = ["--disable-gpu", "--disable-quic", "--disable-component-update"];
  return launch({
    ...patient,
    executablePath: find("chromium", "chromium-browser", "google-chrome"),
    // Chromium will not start as root with its sandbox.
    args: [...quiet, ...flags, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
    downloadBehavior: downloads ? { policy: "allow", downloadPath: downloads } : undefined,
  });
}
