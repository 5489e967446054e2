// Opens the page from disk and uses it by its labels, as a person would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

import { startBrowser } from "../../workbench/tools/browser.js";

export const { unzipSync, zipSync } = createRequire(new URL("../../workbench/", import.meta.url))("fflate");
export const SCENARIOS = fileURLToPath(new URL("../../scenarios", import.meta.url));
const PATIENCE_MS = 180_000;

export async function until(what, condition) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(100)) {
    const value = await condition();
    if (value) return value;
  }
  assert.fail(`gave up waiting for ${what}`);
}

class Bench {
  errors = [];

  constructor(page, folder, downloads) {
    Object.assign(this, { page, folder, downloads });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("dialog", (dialog) => dialog.accept());
  }

  async load() {
    await this.page.goto(pathToFileURL(process.env.SANDTABLE_PAGE).href);
    await this.page.waitForSelector("#result");
  }

  async reload() {
    await this.page.waitForSelector('[data-saved="true"]');
    await this.page.reload();
    await this.settle();
  }

  // Few games keep the tests short.
  async start() {
    await this.load();
    await this.pick("Games", "1000");
    await this.settle();
  }

  settle(id = "result") {
    return this.page.waitForSelector(`#${id}[aria-busy="false"]`);
  }

  // The visible control with that label, or the button with that text.
  find(label, within = "body") {
    const search = (name, scope) =>
      [...document.querySelectorAll(`${scope} :is(button, input, select)`)].find((control) => {
        const labelled = control.closest("label")?.cloneNode(true);
        labelled?.querySelector("select")?.remove();
        const own = control.getAttribute("aria-label") ?? (labelled ?? control).textContent;
        return own.trim() === name && control.checkVisibility();
      });
    return this.page.waitForFunction(search, { polling: 100 }, label, within);
  }

  async click(label, within) {
    await (await this.find(label, within)).click();
  }

  async pick(label, value) {
    assert.deepEqual(await (await this.find(label)).select(value), [value]);
  }

  async type(label, text) {
    const box = await this.find(label);
    await box.evaluate((input) => (input.focus(), input.select()));
    await this.page.keyboard.type(text);
    await box.evaluate((input) => input.blur());
  }

  async value(label) {
    return (await this.find(label)).evaluate((input) => (input.type === "checkbox" ? input.checked : input.value));
  }

  text(selector) {
    return this.page.$$eval(selector, (all) => all.map((one) => one.textContent).join("\n"));
  }

  shows(selector, pattern) {
    return until(`${pattern} in ${selector}`, async () => pattern.test(await this.text(selector)));
  }

  async download(label, name, within) {
    const file = path.join(this.downloads, name);
    await this.click(label, within);
    const isWhole = () => existsSync(file) && readFileSync(file).length > 0 && !existsSync(`${file}.part`);
    await until(name, isWhole);
    const bytes = readFileSync(file);
    rmSync(file);
    return bytes;
  }

  write(name, bytes) {
    const file = path.join(this.folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, bytes);
    return file;
  }

  async openFiles(files) {
    const paths = Object.entries(files).map(([name, bytes]) => this.write(`picked/${name}`, bytes));
    await (await this.page.$("input[type=file]")).uploadFile(...paths);
  }

  // Types a command line in a shell, where `sandtable` is the native program.
  shell(line) {
    const script = `sandtable() { "$SANDTABLE" "$@"; }\n${line}`;
    return execFileSync("bash", ["-c", script], { cwd: this.folder, stdio: "pipe", maxBuffer: 1e8 });
  }

  // The download is what the command line on the page gives.
  async assertNative(scope, format = "csv", commandScope = scope) {
    const line = await this.text(`${commandScope} .command`);
    const [, command, scenario] = line.split(" ");
    const label = { csv: "CSV", xlsx: "xlsx", html: "HTML" }[format];
    const bytes = await this.download(label, `${scenario}-${command}.${format}`, scope);
    this.shell(`${line} --${format} native.${format}`);
    const native = readFileSync(path.join(this.folder, `native.${format}`));
    // Two builds of zlib need not pack a workbook alike.
    if (format === "xlsx") assert.deepEqual(unzipSync(bytes), unzipSync(native));
    else assert.equal(bytes.toString("latin1"), native.toString("latin1"), line);
    return bytes;
  }
}

export const NOW = '[aria-label="Now"]';

// Gives a `test` whose body gets the page with storage of its own. Any error in the console fails it.
export function pageTests(flags = []) {
  const scratch = mkdtempSync(path.join(tmpdir(), "sandtable-"));
  const downloads = path.join(scratch, "downloads");
  const name = process.env.SANDTABLE_BROWSER ?? "chromium";
  let browser;
  mkdirSync(downloads);
  before(async () => (browser = await startBrowser(name, { downloads, flags })));
  after(async () => {
    await browser?.close();
    rmSync(scratch, { recursive: true });
  });
  return (title, body) =>
    test(title, async () => {
      const downloadBehavior = { policy: "allow", downloadPath: downloads };
      const context = await browser.createBrowserContext(name === "chromium" ? { downloadBehavior } : {});
      const newBench = async () => {
        const page = await context.newPage();
        await page.setViewport({ width: 1280, height: 900 });
        // So that there are shards on any machine, and uneven ones.
        await page.evaluateOnNewDocument(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
        return new Bench(page, mkdtempSync(path.join(scratch, "test-")), downloads);
      };
      const bench = await newBench();
      try {
        await body(bench, newBench);
        assert.deepEqual(bench.errors, []);
      } catch (error) {
        console.error(await bench.text(".notice, .command"), bench.errors);
        throw error;
      } finally {
        await context.close();
      }
    });
}
