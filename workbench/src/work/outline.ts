// What the commands say of a scenario: `rules --outline`, and the rows of `check --json`. See docs/results.md.

export interface Name {
  name: string;
  kind: string;
  value: string;
  number: number | null;
  min: number | null;
  max: number | null;
  range: [number, number] | null;
  labels: string[];
  basis: string;
  about: string;
}

export interface Grid {
  kind: string;
  name: string;
  about: string;
  columns: string[];
  rows: { name: string; cells: { name?: string; text?: string }[] }[];
}

export interface Rule {
  name: string;
  arguments: string[];
}

export interface Outline {
  title: string;
  about: string;
  files: string[];
  rivals: string[];
  variants: { name: string; file: string; about: string }[];
  sides: string[];
  kinds: { name: string; labels: string[] }[];
  measures: { name: string; title: string; percent: boolean }[];
  phases: string[];
  tests: Rule[];
  tables: Rule[];
  actions: Rule[];
  choices: { name: string; options: string[] }[];
  names: Name[];
  grids: Grid[];
}

export interface Finding {
  kind: "error" | "warning" | "note";
  file: string | null;
  line: number | null;
  column: number | null;
  length: number | null;
  key: string;
  message: string;
}
