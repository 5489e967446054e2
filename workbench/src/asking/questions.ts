// The commands that have a form, and the options that each form's fields stand for.
import type { Format } from "../engine/report";
import type { Outline } from "../work/outline";
import { flag, type Form, NOTHING, optionsOf } from "./form";

export interface Question {
  command: string;
  tab: string;
  title: string;
  // `rules` are the scenario, --with and --set. Gives the words after the command.
  ask(form: Form, rules: string[]): string[];
  lacks?(outline: Outline): string | undefined;
  sharded?: true;
  throwsNoDice?: true;
  formats?: Format[];
  // What it finds can be kept as a variant, which then takes the place of the settings that it `replaces`.
  finds?: { option: string; stem: string; replaces(name: string, form: Form): boolean };
}

function firstName({ names }: Outline): string {
  return (names.find(({ kind }) => kind === "parameter") ?? names.find(({ range }) => range) ?? names[0])?.name ?? "";
}

function games(form: Form, label: string, initial: number | string): string[] {
  return flag("trials", form.number(label, initial, "games", "as needed"));
}

const sweep: Question = {
  command: "sweep",
  tab: "Sweep",
  title: "How do the results change over a range of values?",
  sharded: true,
  ask(form, rules) {
    const varied = [...form.vary("Vary", firstName(form.outline)), ...form.vary("And")];
    form.row();
    const measure = form.measure("Measure", [{ value: "", label: "the usual ones" }]);
    return [...rules, ...varied, ...flag("measure", measure), ...games(form, "Games at each point", 10_000)];
  },
};

const sensitivity: Question = {
  command: "sensitivity",
  tab: "Sensitivity",
  title: "Which rule matters most?",
  ask(form, rules) {
    const words = [...rules, ...flag("measure", form.measure("Measure")), ...games(form, "Games for each value", 3000)];
    return form.tick("Only what is assumed, all at once") ? [...words, "--assumed"] : words;
  },
};

function target(form: Form): string {
  const wins = form.outline.measures.map(({ name }) => name).filter((name) => name.startsWith("win_rate."));
  const even = wins.slice(1).map((other) => ({
    value: `${wins[0]}=${other}`,
    label: wins.length === 2 ? "an even fight" : `${wins[0]} = ${other}`,
  }));
  const aim = form.measure("Aim for", even);
  const measure = form.outline.measures.find(({ name }) => name === aim);
  if (!measure) return aim;
  const relation = form.pick("To be", [
    { value: "=", label: "about" },
    { value: "<=", label: "at most" },
    { value: ">=", label: "at least" },
  ]);
  return aim + relation + form.text("Target", measure.percent ? "50%" : "1", "", `target ${aim}`);
}

const tune: Question = {
  command: "tune",
  tab: "Tune",
  title: "Which numbers give the game that you want?",
  finds: { option: "overlay", stem: "tuned", replaces: (name, form) => form.varied.includes(name) },
  ask(form, rules) {
    const strength = form.outline.names.find(({ kind }) => kind === "strength" || kind === "army");
    const varied = [...form.vary("Vary", strength?.name ?? firstName(form.outline)), ...form.vary("And")];
    if (form.varied.length > 1) varied.push(...form.vary("And also"));
    form.row();
    return [...rules, ...varied, "--target", target(form), ...games(form, "Games to confirm", "")];
  },
};

const solve: Question = {
  command: "solve",
  tab: "Solve",
  title: "What happens when the players choose well?",
  finds: { option: "strategy", stem: "strategy", replaces: () => false },
  lacks: ({ choices }) =>
    choices.length > 0
      ? undefined
      : "These rules leave the players no choices. Pig has some, and so has the bridge ambush with tactics ticked.",
  ask(form, rules) {
    const { sides, choices } = form.outline;
    const options = choices.flatMap(({ name, options: labels }) => labels.map((label) => `${name}.${label}`));
    const efforts = [
      { value: "0.1", label: "a quick look" },
      { value: "1", label: "normal" },
      { value: "4", label: "thorough" },
    ];
    return [
      ...rules,
      ...flag("for", form.pick("Find play for", [{ value: "", label: "every side" }, ...optionsOf(sides)])),
      ...flag("goal", form.measure("Play for", [{ value: "", label: "a win" }])),
      ...flag("ban", form.pick("Forbid", [NOTHING, ...optionsOf(options)])),
      ...flag("effort", form.pick("Effort", efforts)),
      ...games(form, "Games of the play found", 10_000),
    ];
  },
};

function among(form: Form): string[] {
  const kinds = form.outline.kinds.map(({ name }) => name);
  const kind = kinds.length > 1 ? form.pick("Armies of each", optionsOf(kinds)) : (kinds[0] ?? "");
  return [...flag("among", kind), ...flag("budget", form.number("Points an army", "", "budget", "as now"))];
}

const matchups: Question = {
  command: "matchups",
  tab: "Match-ups",
  title: "What beats what?",
  sharded: true,
  ask(form, rules) {
    const { kinds, names, sides } = form.outline;
    const ways = [
      { value: "armies", label: "an army of each profile" },
      { value: "values", label: "values of two names" },
    ];
    if (kinds.length > 0 && form.pick("Set against each other", ways) === "armies") {
      return [...rules, ...among(form), ...games(form, "Games for each pair", 1000)];
    }
    const [row, column] = sides.map((side) => names.find(({ name }) => name.startsWith(`${side}.`))?.name);
    const varied = [
      ...form.vary("Rows", row ?? firstName(form.outline)),
      ...form.vary("Columns", column ?? firstName(form.outline)),
    ];
    form.row();
    const side = form.pick("The rows belong to", optionsOf(sides));
    return [...rules, ...varied, ...flag("side", side), ...games(form, "Games for each pair", 1000)];
  },
};

const cost: Question = {
  command: "cost",
  tab: "Cost",
  title: "What should each unit cost?",
  finds: { option: "overlay", stem: "prices", replaces: (name) => name.endsWith(".points") },
  lacks: ({ kinds }) =>
    kinds.length > 0 ? undefined : "This game has no profiles to put a price on. Squads is one that has.",
  ask(form, rules) {
    const words = among(form);
    const labels = form.outline.kinds.find(({ name }) => words.includes(name))?.labels ?? [];
    return [
      ...rules,
      ...words,
      ...flag("anchor", form.pick("Keep the price of", [{ value: "", label: "any" }, ...optionsOf(labels)])),
      ...flag("pairs", form.number("Pairs of armies", 500)),
      ...games(form, "Games for each pair", 40),
      ...(form.tick("Search for the strongest army too, which is slow") ? [] : ["--candidates", "0"]),
    ];
  },
};

const odds: Question = {
  command: "odds",
  tab: "Odds",
  title: "What are the exact chances of one throw?",
  throwsNoDice: true,
  ask(form, rules) {
    const { tests, tables, actions } = form.outline;
    const named = Object.entries({ Tests: tests, Tables: tables, Actions: actions }).flatMap(([group, list]) =>
      list.map(({ name }) => ({ value: name, group })),
    );
    const all = [...tests, ...tables, ...actions];
    const simplest = [...tests, ...tables].find((rule) => rule.arguments.length === 0)?.name ?? "";
    const picked = form.pick("Throw", [...named, { value: "", label: "dice of your own" }], simplest);
    const asked = picked || form.text("Dice", "4d6 keep highest 3");
    form.row();
    const given = (all.find(({ name }) => name === picked)?.arguments ?? []).flatMap((name) => {
      const values = form.text(name, "", "if needed, as in 2 or 1:3", `argument ${picked} ${name}`);
      return values === "" ? [] : [`${name}=${values}`];
    });
    const others = form.text("Vary", "", "names, as in range=1:6", `vary ${picked}`);
    const varied = [...given, ...others.split(/\s+(?=\S+=)/)];
    const [scenario = "", ...changes] = rules;
    return [scenario, asked, ...changes, ...varied.flatMap((one) => flag("vary", one))];
  },
};

const replay: Question = {
  command: "replay",
  tab: "Replay",
  title: "What happened in one game?",
  formats: ["csv", "html", "json"],
  ask(form, rules) {
    const wins = form.outline.sides.map((side) => ({ value: `winner is ${side}`, label: `the first won by ${side}` }));
    const which = form.pick("Which game", [
      { value: "", label: "by its number" },
      ...wins,
      { value: "?", label: "the first in which…" },
    ]);
    if (which === "") return [...rules, ...flag("trial", form.number("Number", 1))];
    return [...rules, ...flag("where", which === "?" ? form.text("Condition", "turn > 3") : which)];
  },
};

export const QUESTIONS = [sweep, sensitivity, tune, solve, matchups, cost, odds, replay];
