// Ties the work to the engine: whenever it changes it is stored, outlined, checked and played.
import { computed, effect, signal, untracked } from "@preact/signals";

import type { Engine } from "./engine/engine";
import { messageOf, Task } from "./engine/task";
import { History, type Steps } from "./work/history";
import { Live } from "./work/live";
import { Opener } from "./work/opening";
import type { Finding, Outline } from "./work/outline";
import { Rules } from "./work/rules";
import type { Storage } from "./work/storage";
import { FIRST_WORK, freePath, reset, withFile, withRole, type Work } from "./work/work";

const SETTLING_MS = 250;

export class Session {
  readonly history: History;
  readonly rules: Rules;
  readonly live: Live;
  readonly baseline = signal<"last" | "reset" | "none">("last");
  readonly remarks = signal<string[]>([]);
  // The latest of this game that loaded, so that the controls stay while a mistake is mended.
  readonly outline = signal<Outline | undefined>(undefined);
  readonly checked = signal<{ work: Work; findings: Finding[] } | undefined>(undefined);
  readonly played = signal<Work | undefined>(undefined);
  readonly isBehind = computed(() => this.played.value !== this.work);
  private readonly checking = new Task();

  constructor(
    readonly engine: Engine,
    readonly storage: Storage,
    stored: Steps | undefined,
  ) {
    this.history = new History(stored ?? { past: [], now: FIRST_WORK, undone: [] });
    this.rules = new Rules(engine);
    this.live = new Live(engine, this.rules);
    const opening = this.history.steps.peek();
    effect(() => {
      const steps = this.history.steps.value;
      if (steps !== opening) untracked(() => void storage.save(steps));
    });
    effect(() => {
      const [work, baseline] = [this.work, this.baseline.value];
      // Another game's forms and results must not stay on show.
      if (work.scenario !== this.played.peek()?.scenario) return untracked(() => this.play(work, baseline));
      const timer = setTimeout(() => this.play(work, baseline), SETTLING_MS);
      return () => clearTimeout(timer);
    });
  }

  get work(): Work {
    return this.history.work.value;
  }

  play(work = this.work, baseline = this.baseline.value) {
    if (work.scenario !== this.played.value?.scenario) {
      for (const task of this.live.tasks) task.clear();
      this.outline.value = undefined;
    }
    this.played.value = work;
    const earlier = this.history.steps.value.past.filter(({ scenario }) => scenario === work.scenario).reverse();
    this.live.show(work, { last: earlier, reset: [this.resetOf(work)], none: [] }[baseline]);
    void this.checking.start(async (control) => {
      const outline = await this.rules.outline(work).catch(() => this.outline.peek());
      control.signal.throwIfAborted();
      this.outline.value = outline;
      this.checked.value = { work, findings: await this.rules.findings(work, control) };
    });
  }

  resetOf(work: Work): Work {
    const read = this.outline.peek()?.files ?? [...work.files.keys()];
    return reset(
      work,
      read.filter((path) => this.engine.shipped.has(path)),
    );
  }

  open(files: File[]) {
    this.attempt(async () => {
      const start = this.work;
      const { work, remarks } = await new Opener(this.rules, this.engine.shipped).open(files, start);
      if (work !== start) this.history.change(() => work);
      this.remarks.value = remarks;
    });
  }

  startGame() {
    this.attempt(async () => {
      const path = freePath(this.work, this.engine.shipped, "my_game");
      const bytes = await this.rules.starter(this.work, path);
      this.history.change((work) => withRole(withFile(work, path, bytes), path, "game"));
    });
  }

  attempt(action: () => Promise<void>) {
    this.remarks.value = [];
    action().catch((error) => (this.remarks.value = [messageOf(error)]));
  }
}
