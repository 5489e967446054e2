// Starts a browser for a file of tests.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { startBrowser } from "../../workbench/tools/browser.js";
import { User } from "./user.mjs";

export const SCENARIOS = fileURLToPath(new URL("../../scenarios", import.meta.url));

/**
 * Gives a `test` whose body gets the page with storage of its own. Any error in the console fails it.
 * @param {string[]} flags for Chromium
 * @returns {(title: string, body: (user: User, inNewTab: () => Promise<User>) => Promise<void>) => void}
 */
export function pageTests(flags = []) {
  const scratch = mkdtempSync(path.join(tmpdir(), "sandtable-"));
  const downloads = path.join(scratch, "downloads");
  const name = process.env.SANDTABLE_BROWSER ?? "chromium";
  /** @type {import("puppeteer-core").Browser} */
  let browser;
  mkdirSync(downloads);
  before(async () => (browser = await startBrowser(name, { downloads, flags })));
  after(async () => {
    await browser.close();
    rmSync(scratch, { recursive: true });
  });
  return (title, body) =>
    void test(title, async () => {
      const context = await browser.createBrowserContext(
        name === "chromium" ? { downloadBehavior: { policy: "allow", downloadPath: downloads } } : {},
      );
      const inNewTab = async () => {
        const page = await context.newPage();
        await page.setViewport({ width: 1280, height: 900 });
        // So that there are shards on any machine, and uneven ones.
        await page.evaluateOnNewDocument(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
        return new User(page, mkdtempSync(path.join(scratch, "test-")), downloads);
      };
      const user = await inNewTab();
      try {
        await body(user, inNewTab);
        assert.deepEqual(user.errors, []);
      } catch (error) {
        console.error(await user.text(".notice, .command, .verdict"), user.errors);
        throw error;
      } finally {
        await context.close();
      }
    });
}
