// A short form that is written as a function: each call adds a field, and gives what the field now holds.
import type { Name, Outline } from "../work/outline";

export interface Option {
  value: string;
  label?: string;
  group?: string;
}

export interface Field {
  key: string;
  label: string;
  kind: "pick" | "text" | "number" | "tick";
  value: string;
  options?: Option[];
  example?: string;
  startsRow?: boolean;
}

export const NOTHING: Option = { value: "", label: "nothing" };

const GROUPS: Record<string, string> = {
  parameter: "Parameters",
  strength: "Figures fielded",
  army: "Armies",
  profile: "Profiles and cards",
  band_top: "Tops of bands",
  result: "What tables give",
  attribute: "Attributes",
  position: "Positions",
};

export function flag(name: string, value: string): string[] {
  return value === "" ? [] : [`--${name}`, value];
}

export function optionsOf(values: string[]): Option[] {
  return values.map((value) => ({ value }));
}

export class Form {
  readonly fields: Field[] = [];
  readonly varied: string[] = [];
  private startsRow = false;

  constructor(
    readonly outline: Outline,
    private readonly typed: ReadonlyMap<string, string>,
  ) {}

  row() {
    this.startsRow = true;
  }

  pick(label: string, options: Option[], initial = options[0]?.value ?? "", key = label): string {
    const typed = this.typed.get(key);
    const value = options.find((option) => option.value === typed)?.value ?? initial;
    return this.add({ key, label, kind: "pick", value, options });
  }

  text(label: string, initial = "", example = "", key = label): string {
    return this.add({ key, label, kind: "text", value: this.typed.get(key) ?? initial, example });
  }

  number(label: string, initial: number | string, key = label, example = ""): string {
    return this.add({ key, label, kind: "number", value: this.typed.get(key) ?? String(initial), example });
  }

  tick(label: string): boolean {
    return this.add({ key: label, label, kind: "tick", value: this.typed.get(label) ?? "" }) !== "";
  }

  measure(label: string, others: Option[] = []): string {
    return this.pick(label, [
      ...others,
      ...this.outline.measures.map(({ name, title }) => ({ value: name, label: title })),
    ]);
  }

  // A row that picks a name and its values. With no `initial`, it may be left at nothing.
  vary(label: string, initial?: string): string[] {
    const options = Object.entries(GROUPS).flatMap(([kind, group]) =>
      this.outline.names.filter((one) => one.kind === kind).map(({ name }) => ({ value: name, group })),
    );
    this.row();
    const picked = this.pick(label, initial === undefined ? [NOTHING, ...options] : options, initial);
    const name = this.outline.names.find((one) => one.name === picked);
    if (!name) return [];
    this.varied.push(picked);
    return ["--vary", picked + this.values(name, `${label} ${picked}`)];
  }

  private values(name: Name, key: string): string {
    if (name.labels.length > 0) return `=${this.text("Values", name.labels.join(","), "", key)}`;
    const [low, high] = name.kind === "strength" || name.range === null ? [name.min, name.max] : name.range;
    if (low === null || high === null) return `=${this.text("Values", name.value, "1,2,3 or 1:6", key)}`;
    const ends = [this.number("From", low, `${key} from`), this.number("To", high, `${key} to`)];
    const step = this.number("Step", Math.max(1, Math.round((high - low) / 10)), `${key} step`);
    return `=${[...ends, ...(step === "" || step === "1" ? [] : [step])].join(":")}`;
  }

  private add(field: Field): string {
    this.fields.push({ ...field, startsRow: this.startsRow });
    this.startsRow = false;
    return field.value.trim();
  }
}
