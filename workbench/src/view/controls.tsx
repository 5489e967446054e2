// Small parts that several panes use.
import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX, TargetedKeyboardEvent } from "preact";

import type { Option } from "../asking/form";

interface TextProps extends Omit<JSX.IntrinsicElements["input"], "value"> {
  value: string;
  onCommit: (value: string) => void;
}

// Hands over what was typed at Enter or on leaving, and takes it back at Escape.
export function TextBox({ value, onCommit, ...rest }: TextProps) {
  const draft = useSignal<string | undefined>(undefined);
  const commit = () => {
    const typed = draft.value?.trim();
    draft.value = undefined;
    if (typed !== undefined && typed !== value) onCommit(typed);
  };
  const props = {
    ...rest,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    value: draft.value ?? value,
    onInput: (event: Event) => (draft.value = (event.target as HTMLInputElement).value),
    onBlur: commit,
    onKeyDown({ key }: KeyboardEvent) {
      if (key === "Enter") commit();
      if (key === "Escape") draft.value = undefined;
    },
  } as JSX.IntrinsicElements["input"];
  return <input {...props} />;
}

interface PickProps {
  value: string;
  options: Option[];
  onPick: (value: string) => void;
  label?: string;
}

export function Pick({ value, options, onPick, label }: PickProps) {
  const listed = (group?: string) =>
    options
      .filter((one) => one.group === group)
      .map((one) => <option value={one.value}>{one.label ?? one.value}</option>);
  return (
    <select value={value} aria-label={label} onChange={({ currentTarget }) => onPick(currentTarget.value)}>
      {[...new Set(options.map(({ group }) => group))].map((group) =>
        group === undefined ? listed() : <optgroup label={group}>{listed(group)}</optgroup>,
      )}
    </select>
  );
}

interface TabsProps {
  label: string;
  names: string[];
  chosen: string;
  onChoose: (name: string) => void;
}

export function Tabs({ label, names, chosen, onChoose }: TabsProps) {
  const move = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const at = names.indexOf(chosen);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    onChoose(names.at(to) ?? chosen);
    [...event.currentTarget.querySelectorAll("button")].at(to)?.focus();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={move}>
      {names.map((name) => (
        <button
          role="tab"
          aria-selected={name === chosen}
          tabIndex={name === chosen ? 0 : -1}
          onClick={() => onChoose(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function Notice({ text, children }: { text: string; children?: ComponentChildren }) {
  if (text === "") return null;
  return (
    <div class="notice" role="alert">
      <p class={text.includes("^") ? "marked-up" : ""}>{text}</p>
      {children}
    </div>
  );
}

export function download(name: string, bytes: Uint8Array) {
  const url = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
