// Takes in files that were dropped or picked. They are kept as bytes, and the engine judges what each one is.
import { unzipSync } from "fflate";

import type { Files } from "../engine/messages";
import { messageOf } from "../engine/task";
import { INSTRUCTIONS, RECORD, withRecord } from "./archive";
import type { Rules } from "./rules";
import { changesOf, withChanges, withFile, withRole, type Work } from "./work";

const MOST_BYTES = 20_000_000; // well over the engine's own limit, which has the better message

function isUsable(path: string): boolean {
  return /\.(json|csv|tsv|txt)$/i.test(path) && !path.split("/").some((part) => /^(\..*|__MACOSX|)$/.test(part));
}

// Without the folder that all of them are in, if there is one.
function unzipped(bytes: Uint8Array): Files {
  let size = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    const isWanted = isUsable(name) || name.split("/").at(-1) === RECORD;
    if (isWanted && (size += originalSize) > MOST_BYTES) throw new Error("it holds far too much for a set of rules");
    return isWanted;
  };
  const entries = Object.entries(unzipSync(bytes, { filter }));
  if (entries.length === 0) throw new Error("it holds no JSON or CSV file");
  const folder = /^[^/]+\//.exec(entries[0]?.[0] ?? "")?.[0] ?? "";
  const cut = entries.every(([path]) => path.startsWith(folder)) ? folder.length : 0;
  return new Map(entries.map(([path, file]) => [path.slice(cut), file]));
}

async function contentsOf(file: File): Promise<Files> {
  if (file.size > MOST_BYTES) throw new Error("it is far too large for a set of rules");
  if (/\.zip$/i.test(file.name)) return unzipped(new Uint8Array(await file.arrayBuffer()));
  if (!isUsable(file.name)) throw new Error("rules are JSON, sheets must be saved as CSV, and a folder must be zipped");
  return new Map([[file.name, new Uint8Array(await file.arrayBuffer())]]);
}

// Near enough to search in. Notepad can save rules as UTF-16, which it marks.
function textOf(bytes: Uint8Array): string {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  return new TextDecoder(marked).decode(bytes);
}

// A browser does not tell a file's folder. So it goes where a rule file names it, or else replaces one of its name.
function placeOf(name: string, ruleFiles: Uint8Array[], known: string[]): string {
  const named = ruleFiles.flatMap((bytes) => textOf(bytes).replaceAll("\\\\", "/").split('"'));
  const isIt = (path: string) => (path === name || path.endsWith(`/${name}`)) && isUsable(path);
  return named.map((path) => path.replace(/^\.\//, "")).find(isIt) ?? known.find(isIt) ?? name;
}

function isSameBytes(a: Uint8Array, b: Uint8Array | undefined): boolean {
  return a.length === b?.length && a.every((byte, i) => byte === b[i]);
}

export class Opener {
  constructor(
    private readonly rules: Rules,
    private readonly shipped: Files,
  ) {}

  // Gives the work with those files, and what the user should know.
  async open(files: File[], start: Work): Promise<{ work: Work; remarks: string[] }> {
    const remarks: string[] = [];
    const loose = new Map<string, Uint8Array>();
    const placed = new Map<string, Uint8Array>();
    let work = start;
    for (const file of files) {
      try {
        const contents = await contentsOf(file);
        const record = contents.get(RECORD);
        if (record) work = withRecord(this.withAll(work, [...contents]), record);
        else for (const [path, bytes] of contents) (path === file.name ? loose : placed).set(path, bytes);
      } catch (error) {
        remarks.push(`${file.name} was not opened: ${messageOf(error)}.`);
      }
    }
    const own = [work.scenario, ...changesOf(work).overlays].flatMap((path) => work.files.get(path) ?? []);
    const ruleFiles = [...[...loose].filter(([name]) => /\.json$/i.test(name)).map(([, bytes]) => bytes), ...own];
    const known = [...work.files.keys(), ...this.shipped.keys()];
    for (const [name, bytes] of loose) placed.set(placeOf(name, ruleFiles, known), bytes);
    if (placed.size === 0) return { work, remarks };

    work = await this.giveRoles(this.withAll(work, [...placed]), [...placed.keys()]);
    const outline = await this.rules.outline(work).catch(() => undefined);
    const idle = [...placed.keys()].filter((path) => outline?.files.includes(path) === false && !work.roles.has(path));
    if (idle.length > 0) remarks.push(`Kept, but this game's rules do not read ${idle.join(" or ")}.`);
    return { work, remarks };
  }

  private withAll(start: Work, files: [string, Uint8Array][]): Work {
    const isNew = ([path, bytes]: [string, Uint8Array]) =>
      path !== RECORD && path !== INSTRUCTIONS && !isSameBytes(bytes, this.rules.read(start, path));
    return files.filter(isNew).reduce((work, [path, bytes]) => withFile(work, path, bytes), start);
  }

  // What plays by itself is a game, unless another such includes it. What no game reads is an overlay.
  private async giveRoles(start: Work, paths: string[]): Promise<Work> {
    const ruleFiles = paths.filter((path) => /\.json$/i.test(path));
    const reads = new Map<string, string[]>();
    for (const scenario of ruleFiles) {
      const alone = withChanges({ ...start, scenario }, { overlays: [] });
      const outline = await this.rules.outline(alone).catch(() => undefined);
      // An overlay of a few numbers loads by itself too, but has nothing to play.
      const isGame = outline ? outline.phases.length > 0 : this.looksLikeGame(start, scenario);
      if (isGame) reads.set(scenario, outline?.files.slice(1) ?? []);
    }
    const parts = [...reads.values()].flat();
    const games = [...reads.keys()].filter((path) => !parts.includes(path));
    let work = games.reduce((sofar, path) => withRole(sofar, path, "game"), start);
    const outline = await this.rules.outline(work).catch(() => undefined);
    // While the game does not load, nothing tells its parts from overlays.
    if (!outline && games.length > 0) return work;
    for (const path of ruleFiles) {
      const isPart = [...parts, ...games, ...(outline?.files ?? [])].includes(path);
      const isOffered = games.length > 0 && path.startsWith("variants/");
      if (!isPart && !isOffered) work = withRole(work, path, "overlay");
    }
    return work;
  }

  // Of a file that does not play. The guess only decides how it is checked, and so which findings are shown.
  private looksLikeGame(work: Work, path: string): boolean {
    const text = textOf(this.rules.read(work, path) ?? new Uint8Array());
    if (path.includes("/") || work.roles.get(path) === "overlay") return false;
    return path === work.scenario || (text.includes('"sides"') && /"(title|victory)"/.test(text));
  }
}
