// A command's report in each of its formats, played in shards on all cores where the command has them.
import { type Control, type Engine, succeeded } from "./engine";
import { type Files, type Outcome, RESULTS } from "./messages";

export type Format = "csv" | "xlsx" | "html" | "json";

export interface Job {
  words: string[]; // without the outputs
  files: Files;
  sharded?: boolean;
  formats?: Format[]; // if not all
  overlay?: string; // a further file, which the words ask for
}

export interface Report {
  job: Job;
  formats: Map<Format, Uint8Array>;
  html: string;
  findings: string[];
  trials: number | null;
  overlay?: Uint8Array;
}

export function parsed<Shape>(json: Uint8Array | undefined): Shape {
  return JSON.parse(new TextDecoder().decode(json)) as Shape;
}

export function commandLine(words: string[]): string {
  const quoted = (word: string) => {
    if (/^[\w+=.,:/%-]+$/.test(word)) return word;
    return word.includes("'") && !/["$`!\\]/.test(word) ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
  };
  return ["sandtable", ...words.map(quoted)].join(" ");
}

async function playShards(engine: Engine, { words, files }: Job, { signal, onShare }: Control): Promise<Files> {
  const failed = new AbortController();
  const shares = new Array<number>(engine.cores).fill(0);
  const play = async (i: number) => {
    const path = `${i + 1}.shard`;
    const outcome = await engine.run(
      { words: [...words, "--shard", `${i + 1}/${shares.length}`, "--out", path], files, wanted: [path] },
      {
        signal: signal ? AbortSignal.any([signal, failed.signal]) : failed.signal,
        onShare(share) {
          shares[i] = share;
          onShare?.(shares.reduce((sum, one) => sum + one) / shares.length);
        },
      },
    );
    return [...succeeded(outcome).written];
  };
  try {
    return new Map((await Promise.all(shares.map((_, i) => play(i)))).flat());
  } finally {
    failed.abort();
  }
}

export async function makeReport(engine: Engine, job: Job, control: Control): Promise<Report> {
  const formats = job.formats ?? ["csv", "xlsx", "html", "json"];
  const pathOf = (format: Format) => `${RESULTS}/report.${format}`;
  const outputs = formats.flatMap((format) => [`--${format}`, pathOf(format)]);
  const wanted = [...formats.map(pathOf), ...(job.overlay ? [job.overlay] : [])];
  let outcome: Outcome;
  if (job.sharded && engine.cores > 1) {
    const files = await playShards(engine, job, control);
    const words = ["merge", ...files.keys(), ...outputs];
    outcome = await engine.run({ words, files, wanted }, { signal: control.signal });
  } else {
    outcome = await engine.run({ words: [...job.words, ...outputs], files: job.files, wanted }, control);
  }
  const { written } = succeeded(outcome);
  const { findings, trials } = parsed<Pick<Report, "findings" | "trials">>(written.get(pathOf("json")));
  return {
    job,
    formats: new Map(formats.map((format) => [format, written.get(pathOf(format)) ?? new Uint8Array()])),
    html: new TextDecoder().decode(written.get(pathOf("html"))),
    findings,
    trials,
    overlay: written.get(job.overlay ?? ""),
  };
}
