// From the work to the words of a command, and what the engine says of the rules that they make.
import { type Control, type Engine, succeeded } from "../engine/engine";
import { type Files, RESULTS } from "../engine/messages";
import { type Job, parsed } from "../engine/report";
import type { Finding, Outline } from "./outline";
import { type Changes, changesOf, stemOf, type Work } from "./work";

const ANSWER = `${RESULTS}/answer.json`;
const CHECK_TRIALS = "1000";
const EARLIER = "earlier"; // the folder of the rules before an edit

// A setting for a name that the rules now lack, as when its variant is unticked, waits until they have it again.
export function settingsInForce(work: Work, outline: Outline): Map<string, string> {
  const { settings } = changesOf(work);
  const own = outline.names.filter(({ name, value }) => (settings.get(name) ?? value) !== value);
  return new Map(own.map(({ name }) => [name, settings.get(name) ?? ""]));
}

export function playWords(work: Work, trials: number | string): string[] {
  return ["--trials", String(trials), ...(work.seed === "1" ? [] : ["--seed", work.seed])];
}

export class Rules {
  private readonly outlines = new WeakMap<Files, Map<string, Promise<Outline>>>();

  constructor(private readonly engine: Engine) {}

  // As a person would type it, wherever that finds the same file.
  shortName(work: Work, path: string): string {
    const stem = stemOf(path);
    const first = [stem, `${stem}.json`, `variants/${stem}.json`].find((place) => this.read(work, place));
    const isBeside = !path.includes("/") || !work.scenario.includes("/");
    if (path.startsWith("-") || stem.startsWith("-")) return `./${path}`;
    return first === path && isBeside && !stem.includes("=") ? stem : path;
  }

  read(work: Work, path: string): Uint8Array | undefined {
    return work.files.get(path) ?? this.engine.shipped.get(path);
  }

  // The scenario, then --with and --set.
  words(work: Work, settings: Changes["settings"] = new Map()): string[] {
    return [
      this.shortName(work, work.scenario),
      ...changesOf(work).overlays.flatMap((path) => ["--with", this.shortName(work, path)]),
      ...[...settings].flatMap(([name, value]) => ["--set", `${name}=${value}`]),
    ];
  }

  // With no settings there is no need to wait for the outline.
  async wordsInForce(work: Work): Promise<string[]> {
    if (changesOf(work).settings.size === 0) return this.words(work);
    return this.words(work, settingsInForce(work, await this.outline(work)));
  }

  // Before any setting.
  outline(work: Work): Promise<Outline> {
    const known = this.outlines.get(work.files) ?? new Map<string, Promise<Outline>>();
    const words = ["rules", ...this.words(work), "--outline", ANSWER];
    const key = JSON.stringify(words);
    const outline = known.get(key) ?? this.answer(work, words).then((json) => parsed<Outline>(json));
    this.outlines.set(work.files, known.set(key, outline));
    outline.catch(() => known.delete(key));
    return outline;
  }

  async findings(work: Work, control: Control): Promise<Finding[]> {
    const rules = await this.wordsInForce(work).catch(() => this.words(work));
    const words = ["check", ...rules, ...playWords(work, CHECK_TRIALS), "--json", ANSWER];
    const outcome = await this.engine.run({ words, files: work.files, wanted: [ANSWER] }, control);
    if (outcome.written.size === 0) succeeded(outcome);
    return parsed<{ rows: Finding[] }>(outcome.written.get(ANSWER)).rows;
  }

  // The variants and settings, as one file.
  async overlay(work: Work, path: string): Promise<Uint8Array> {
    return this.answer(work, ["rules", ...(await this.wordsInForce(work)), "--overlay", path], path);
  }

  starter(work: Work, path: string): Promise<Uint8Array> {
    return this.answer(work, ["new", path], path);
  }

  // All but its number of games.
  async comparison(before: Work, now: Work): Promise<Job> {
    const [outlineBefore, outline] = await Promise.all([this.outline(before), this.outline(now)]);
    const isEdited = outlineBefore.files.some((path) => before.files.get(path) !== now.files.get(path));
    const old = this.listedChanges(before, outlineBefore);
    const scenario = this.shortName(now, now.scenario);
    if (isEdited) {
      const earlier = [...this.engine.shipped, ...before.files].map(
        ([path, bytes]) => [`${EARLIER}/${path}`, bytes] as const,
      );
      const base = [...changesOf(before).overlays.map((path) => `${EARLIER}/${path}`), ...old.settings.values()];
      const words = [...(await this.wordsInForce(now)), "--before", `${EARLIER}/${before.scenario}`];
      return {
        words: ["compare", ...words, ...base.flatMap((change) => ["--base", change])],
        files: new Map([...now.files, ...earlier]),
      };
    }
    const { overlays, settings } = this.listedChanges(now, outline);
    // A setting that was taken back is named by the value that it went back to.
    for (const { name, value } of outline.names) {
      if (old.settings.has(name) && !settings.has(name) && value !== "") settings.set(name, `${name}=${value}`);
    }
    const was = [...old.overlays, ...old.settings.values()];
    const is = [...overlays, ...settings.values()];
    const words = [
      ...was.flatMap((change) => [is.includes(change) ? "--both" : "--base", change]),
      ...is.flatMap((change) => (was.includes(change) ? [] : [overlays.includes(change) ? "--with" : "--set", change])),
    ];
    return { words: ["compare", scenario, ...words], files: now.files };
  }

  // As items of compare's lists. Commas part those, so a list of labels in a cell takes semicolons.
  private listedChanges(work: Work, outline: Outline) {
    const settings = new Map<string, string>();
    for (const [name, value] of settingsInForce(work, outline)) {
      const labels = outline.names.find((one) => one.name === name)?.labels ?? [];
      settings.set(
        name,
        `${name}=${labels.length === 0 || labels.includes(value) ? value : value.replaceAll(",", ";")}`,
      );
    }
    return { overlays: changesOf(work).overlays.map((path) => this.shortName(work, path)), settings };
  }

  private async answer(work: Work, words: string[], path = ANSWER): Promise<Uint8Array> {
    const { written } = succeeded(await this.engine.run({ words, files: work.files, wanted: [path] }));
    return written.get(path) ?? new Uint8Array();
  }
}
