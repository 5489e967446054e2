// The result of the rules as they stand, the result before the last change, and compare's verdict on the two.
import { signal } from "@preact/signals";

import { BadInput, type Control, type Engine } from "../engine/engine";
import type { Files } from "../engine/messages";
import { type Job, makeReport, type Report } from "../engine/report";
import { Task } from "../engine/task";
import { playWords, type Rules } from "./rules";
import type { Work } from "./work";

const FIRST_STAGE = 1000;
const DRAWING_MS = 600; // for the first report to be drawn, before the next stage takes every core
const MOST_REMEMBERED = 24;

// Each is a whole run, ten times the last, so that together they cost a ninth more than the last alone.
function stages(trials: number): number[] {
  return trials <= FIRST_STAGE ? [trials] : [...stages(Math.ceil(trials / 10)), trials];
}

export class Live {
  readonly now = new Task();
  readonly before = new Task();
  readonly verdict = new Task();
  readonly tasks = [this.now, this.before, this.verdict];
  readonly isStale = signal(false); // what is shown is of earlier rules
  private remembered: Report[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly rules: Rules,
  ) {}

  // `earlier` are the works that it may be set beside, the likeliest first.
  show(work: Work, earlier: Work[]) {
    this.before.stop();
    this.verdict.stop();
    this.isStale.value = true;
    void this.now.start(async (control) => {
      const job = await this.runOf(work);
      // Rules that do not play leave the last results where they are.
      await this.play(job, work, Math.min(...stages(work.trials)), { signal: control.signal });
      const before = await this.lastThatPlayed(earlier, job, work, control);
      control.signal.throwIfAborted();
      this.showBefore(before, work);
      this.isStale.value = false;
      await this.sharpen(this.now, job, work, control);
    });
  }

  stop() {
    for (const task of this.tasks) task.stop();
  }

  private showBefore(before: Work | undefined, work: Work) {
    this.verdict.clear();
    if (!before) return this.before.clear();
    void this.before.start(async (control) => this.sharpen(this.before, await this.runOf(before), work, control));
    void this.verdict.start(async (control) =>
      this.sharpen(this.verdict, await this.rules.comparison(before, work), work, control),
    );
  }

  private async runOf(work: Work): Promise<Job> {
    return { words: ["run", ...(await this.rules.wordsInForce(work))], files: work.files, sharded: true };
  }

  private async lastThatPlayed(earlier: Work[], job: Job, work: Work, control: Control): Promise<Work | undefined> {
    for (const candidate of earlier) {
      try {
        const other = await this.runOf(candidate);
        const { files } = await this.rules.outline(candidate);
        const isSame = (path: string) => candidate.files.get(path) === work.files.get(path);
        if (other.words.join("\n") === job.words.join("\n") && files.every(isSame)) continue;
        await this.play(other, work, Math.min(...stages(work.trials)), { signal: control.signal });
        return candidate;
      } catch (error) {
        if (!(error instanceof BadInput)) throw error;
      }
    }
    return undefined;
  }

  private async sharpen(task: Task, job: Job, work: Work, control: Required<Control>) {
    const all = stages(work.trials);
    const done = all.findLast((games) => this.recall(job.files, [...job.words, ...playWords(work, games)])) ?? 0;
    for (const games of all.filter((one) => one >= done)) {
      const onShare = (share: number) => control.onShare((games * (1 + 9 * share)) / 10 / work.trials);
      const report = await this.play(job, work, games, { signal: control.signal, onShare });
      control.signal.throwIfAborted();
      task.report.value = report;
      if (games === all[0] && games < work.trials) await new Promise((resolve) => setTimeout(resolve, DRAWING_MS));
    }
  }

  private async play(job: Job, work: Work, games: number, control: Control): Promise<Report> {
    const words = [...job.words, ...playWords(work, games)];
    const sharded = job.sharded && games > FIRST_STAGE;
    const report =
      this.recall(job.files, words) ?? (await makeReport(this.engine, { ...job, words, sharded }, control));
    this.remembered = [...this.remembered.filter((other) => other !== report), report].slice(-MOST_REMEMBERED);
    return report;
  }

  private recall(files: Files, words: string[]): Report | undefined {
    return this.remembered.find(({ job }) => job.files === files && job.words.join("\n") === words.join("\n"));
  }
}
