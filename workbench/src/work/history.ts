// The work and the steps that led to it.
import { computed, signal } from "@preact/signals";

import type { Work } from "./work";

export interface Steps {
  past: readonly Work[]; // the latest last
  now: Work;
  undone: readonly Work[]; // the next to redo last
}

const MOST_STEPS = 100;
const PAUSE_MS = 2000;

export class History {
  readonly steps;
  readonly work = computed(() => this.steps.value.now);
  private latest = { subject: "", at: 0 };

  constructor(steps: Steps) {
    this.steps = signal(steps);
  }

  // Changes to one subject with no pause between, such as keys typed in a file, are one step.
  change(edit: (work: Work) => Work, subject = "") {
    const { past, now } = this.steps.peek();
    const goesOn = subject !== "" && subject === this.latest.subject && performance.now() - this.latest.at < PAUSE_MS;
    this.latest = { subject, at: performance.now() };
    this.steps.value = { past: goesOn ? past : [...past, now].slice(-MOST_STEPS), now: edit(now), undone: [] };
  }

  undo() {
    const { past, now, undone } = this.steps.peek();
    this.goTo(past.slice(0, -1), past.at(-1), [...undone, now]);
  }

  redo() {
    const { past, now, undone } = this.steps.peek();
    this.goTo([...past, now], undone.at(-1), undone.slice(0, -1));
  }

  private goTo(past: Work[], now: Work | undefined, undone: Work[]) {
    this.latest.subject = "";
    if (now) this.steps.value = { past, now, undone };
  }
}
