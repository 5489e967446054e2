// The work as a zip: files that the command line runs, and a record from which the page can take it up again.
import { strFromU8, strToU8, zipSync } from "fflate";

import type { Files } from "../engine/messages";
import { commandLine } from "../engine/report";
import { playWords, type Rules } from "./rules";
import { changesOf, withChanges, type Work } from "./work";

export const RECORD = "workbench.state";
export const INSTRUCTIONS = "README.txt";

interface Recorded {
  scenario: string;
  overlays: string[];
  settings: [string, string][];
  roles: [string, "game" | "overlay"][];
  trials: number;
  seed: string;
}

// Rules that do not play are saved too, with every file that they might read.
export async function zipOf(work: Work, rules: Rules, shipped: Files): Promise<Uint8Array> {
  const outline = await rules.outline(work).catch(() => undefined);
  const paths = outline ? [...outline.files, ...outline.rivals] : [...shipped.keys()];
  const files = [...shipped].filter(([path]) => paths.includes(path));
  const { overlays, settings } = changesOf(work);
  const { scenario, trials, seed } = work;
  const record: Recorded = {
    scenario,
    overlays: [...overlays],
    settings: [...settings],
    roles: [...work.roles],
    trials,
    seed,
  };
  const words = outline ? await rules.wordsInForce(work) : rules.words(work, settings);
  const instructions = [
    "To get the workbench's result from the command line, type this in the folder that holds this file:",
    commandLine(["run", ...words, ...playWords(work, trials), "--csv", "result.csv", "--html", "result.html"]),
    "To go on in the workbench, drop the zip on its page.\n",
  ];
  return zipSync({
    ...Object.fromEntries([...files, ...work.files]),
    [RECORD]: strToU8(JSON.stringify(record)),
    [INSTRUCTIONS]: strToU8(instructions.join("\n\n")),
  });
}

export function withRecord(work: Work, bytes: Uint8Array): Work {
  const { scenario, overlays, settings, roles, trials, seed } = JSON.parse(strFromU8(bytes)) as Recorded;
  const texts: unknown[] = [scenario, seed, ...overlays, ...settings.flat(), ...roles.flat()];
  if (texts.some((text) => typeof text !== "string") || !Number.isSafeInteger(trials) || trials < 1) {
    throw new Error(`its ${RECORD} is damaged`);
  }
  const chosen = { ...work, scenario, trials, seed, roles: new Map([...work.roles, ...roles]) };
  return withChanges(chosen, { overlays, settings: new Map(settings) });
}
