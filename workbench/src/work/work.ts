// All that the user has done, as one value that is never altered.
import type { Files } from "../engine/messages";

export interface Changes {
  overlays: readonly string[]; // paths
  settings: ReadonlyMap<string, string>;
}

export interface Work {
  scenario: string; // a path
  changes: ReadonlyMap<string, Changes>; // by scenario
  files: Files; // the user's own, and shipped ones that were edited
  roles: ReadonlyMap<string, "game" | "overlay">; // of the user's own files
  trials: number;
  seed: string;
}

export const NO_CHANGES: Changes = { overlays: [], settings: new Map() };

export const FIRST_WORK: Work = {
  scenario: "bridge_ambush.json",
  changes: new Map(),
  files: new Map(),
  roles: new Map(),
  trials: 100_000,
  seed: "1",
};

// A copy of the map with that entry, or without it if there is no value.
export function changed<Value>(map: ReadonlyMap<string, Value>, key: string, value?: Value): Map<string, Value> {
  const copy = new Map(map);
  if (value === undefined) copy.delete(key);
  else copy.set(key, value);
  return copy;
}

export function changesOf(work: Work): Changes {
  return work.changes.get(work.scenario) ?? NO_CHANGES;
}

export function withChanges(work: Work, changes: Partial<Changes>): Work {
  return { ...work, changes: changed(work.changes, work.scenario, { ...changesOf(work), ...changes }) };
}

export function withSetting(work: Work, name: string, value?: string): Work {
  return withChanges(work, { settings: changed(changesOf(work).settings, name, value) });
}

export function withOverlay(work: Work, path: string, isOn: boolean): Work {
  const others = changesOf(work).overlays.filter((other) => other !== path);
  return withChanges(work, { overlays: isOn ? [...others, path] : others });
}

export function withFile(work: Work, path: string, bytes: Uint8Array): Work {
  return { ...work, files: changed(work.files, path, bytes) };
}

// A game is chosen and an overlay is ticked.
export function withRole(work: Work, path: string, role: "game" | "overlay"): Work {
  const known = { ...work, roles: changed(work.roles, path, role) };
  return role === "game" ? { ...known, scenario: path } : withOverlay(known, path, true);
}

// A shipped file goes back to its own text.
export function withoutFile(work: Work, path: string, shipped: Files): Work {
  const left = { ...work, files: changed(work.files, path), roles: changed(work.roles, path) };
  if (shipped.has(path)) return left;
  const untick = (changes: Changes) => ({ ...changes, overlays: changes.overlays.filter((other) => other !== path) });
  return {
    ...left,
    scenario: work.scenario === path ? FIRST_WORK.scenario : work.scenario,
    changes: new Map([...changed(work.changes, path)].map(([scenario, changes]) => [scenario, untick(changes)])),
  };
}

// This game with no variant or setting, and with the shipped text of those files. The user's own files stay.
export function reset(work: Work, shippedFiles: string[]): Work {
  const kept = [...work.files].filter(([path]) => !shippedFiles.includes(path));
  return { ...withChanges(work, NO_CHANGES), files: kept.length === work.files.size ? work.files : new Map(kept) };
}

export function stemOf(path: string): string {
  return path.replace(/^.*\/|\.[^./]*$/g, "");
}

export function freePath(work: Work, shipped: Files, stem: string): string {
  for (let copy = 1; ; copy++) {
    const path = copy === 1 ? `${stem}.json` : `${stem}_${copy}.json`;
    if (!work.files.has(path) && !shipped.has(path)) return path;
  }
}
