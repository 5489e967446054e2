// Uses the page by its labels, as a person would, and the native program beside it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";

/** @import { ElementHandle, Page } from "puppeteer-core" */

// The npm packages are the workbench's.
// eslint-disable-next-line @typescript-eslint/no-unsafe-assignment -- it cannot see a cast in JSDoc
const { unzipSync } = /** @type {typeof import("fflate")} */ (
  createRequire(new URL("../../workbench/", import.meta.url))("fflate")
);

export const NOW = '[aria-label="Now"]';
export const BEFORE = '[aria-label="Before"]';
const PATIENCE_MS = Number(process.env.SANDTABLE_PATIENCE_SECONDS ?? 180) * 1000;

/** @param {string} what @param {() => boolean | Promise<boolean>} condition */
export async function until(what, condition) {
  for (const start = Date.now(); Date.now() - start < PATIENCE_MS; await sleep(100)) {
    if (await condition()) return;
  }
  assert.fail(`gave up waiting for ${what}`);
}

export class User {
  /** @type {string[]} */
  errors = [];

  /** @param {Page} page @param {string} folder for the user's own files @param {string} downloads */
  constructor(page, folder, downloads) {
    this.page = page;
    this.folder = folder;
    this.downloads = downloads;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("dialog", (dialog) => void dialog.accept());
  }

  async load() {
    await this.page.goto(pathToFileURL(process.env.SANDTABLE_PAGE ?? "").href);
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

  async settle(id = "result") {
    await this.page.waitForSelector(`#${id}[aria-busy="false"]`);
  }

  /** The visible control with that label, or the button with that text. @param {string} label */
  async find(label, within = "body") {
    const search = (/** @type {string} */ name, /** @type {string} */ scope) =>
      [...document.querySelectorAll(`${scope} :is(button, input, select)`)].find((control) => {
        const labelled = /** @type {Element | undefined} */ (control.closest("label")?.cloneNode(true));
        labelled?.querySelector("select")?.remove();
        const own = control.getAttribute("aria-label") ?? (labelled ?? control).textContent;
        return own.trim() === name && control.checkVisibility();
      });
    const found = await this.page.waitForFunction(search, { polling: 100 }, label, within).catch((cause) => {
      throw new Error(`nothing is labelled "${label}"`, { cause });
    });
    return /** @type {ElementHandle<HTMLInputElement>} */ (found);
  }

  /** @param {string} label @param {string} [within] */
  async click(label, within) {
    await (await this.find(label, within)).click();
  }

  /** @param {string} label @param {string} value */
  async pick(label, value) {
    assert.deepEqual(await (await this.find(label)).select(value), [value]);
  }

  /** @param {string} label @param {string} text */
  async type(label, text) {
    const box = await this.find(label);
    await box.evaluate((input) => (input.focus(), input.select()));
    await this.page.keyboard.type(text);
    await box.evaluate((input) => input.blur());
  }

  /** @param {"f" | "z"} key */
  async pressControl(key) {
    await this.page.keyboard.down("Control");
    await this.page.keyboard.press(key);
    await this.page.keyboard.up("Control");
  }

  /** @param {string} label */
  async value(label) {
    return (await this.find(label)).evaluate((input) => (input.type === "checkbox" ? input.checked : input.value));
  }

  /** @param {string} selector */
  text(selector) {
    return this.page.$$eval(selector, (all) => all.map((one) => one.textContent).join("\n"));
  }

  /** @param {string} selector @param {RegExp} pattern */
  shows(selector, pattern) {
    return until(`${pattern} in ${selector}`, async () => pattern.test(await this.text(selector)));
  }

  /** The report that is on show there. @param {string} scope */
  async report(scope) {
    const frame = await (await this.page.waitForSelector(`${scope} iframe.shown.drawn`))?.contentFrame();
    assert.ok(frame);
    return frame;
  }

  /** @param {string} label @param {string} name @param {string} [within] */
  async download(label, name, within) {
    const file = path.join(this.downloads, name);
    await this.click(label, within);
    await until(name, () => existsSync(file) && readFileSync(file).length > 0 && !existsSync(`${file}.part`));
    const bytes = readFileSync(file);
    rmSync(file);
    return bytes;
  }

  /** @param {string} name @param {string | Uint8Array} bytes */
  write(name, bytes) {
    const file = path.join(this.folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, bytes);
    return file;
  }

  /** Into the user's folder. @param {Uint8Array} zip */
  unpack(zip) {
    const files = new Map(Object.entries(unzipSync(zip)).map(([name, bytes]) => [name, Buffer.from(bytes)]));
    for (const [name, bytes] of files) this.write(name, bytes);
    return files;
  }

  /** @param {Record<string, string | Uint8Array>} files */
  async openFiles(files) {
    const paths = Object.entries(files).map(([name, bytes]) => this.write(`picked/${name}`, bytes));
    const picker = await this.page.$("input[type=file]");
    assert.ok(picker);
    await picker.uploadFile(...paths);
  }

  /** Types a command line in a shell, where `sandtable` is the native program. @param {string} line */
  shell(line) {
    const script = `sandtable() { "$SANDTABLE" "$@"; }\n${line}`;
    return execFileSync("bash", ["-c", script], { cwd: this.folder, stdio: "pipe", maxBuffer: 1e8, encoding: "utf8" });
  }

  /** The download is what the command line on the page gives. @param {string} scope @param {"csv" | "xlsx" | "html"} format */
  async assertNative(scope, format = "csv") {
    const line = await this.text(`${scope} .command`);
    const [, command, scenario] = line.split(" ");
    const label = { csv: "CSV", xlsx: "xlsx", html: "HTML" }[format];
    const bytes = await this.download(label, `${scenario}-${command}.${format}`, scope);
    this.shell(`${line} --${format} native.${format}`);
    const native = readFileSync(path.join(this.folder, `native.${format}`));
    // Two builds of zlib need not pack a workbook alike.
    if (format === "xlsx") assert.deepEqual(unzipSync(bytes), unzipSync(native));
    else assert.equal(bytes.toString("latin1"), native.toString("latin1"));
    return bytes;
  }
}
