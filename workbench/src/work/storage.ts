// Keeps the work in the browser, from one visit to the next.
import { signal } from "@preact/signals";
import { createStore, get, update } from "idb-keyval";

import type { Steps } from "./history";

interface Stored {
  stamp: string; // new at each save, which is how a save from another tab shows
  steps: Steps;
}

// A page that stores another shape must use another key.
const KEY = "work, format 1";
const ADVICE = "Everything else works, but download the zip before you close this page.";

export class Storage {
  readonly problem = signal("");
  readonly isSaved = signal(true);
  private readonly store = createStore("sandtable", "workbench");
  private stamp: string | undefined;
  private waiting: Steps | undefined;
  private isWriting = false;

  async load(): Promise<Steps | undefined> {
    try {
      const stored = await get<Stored>(KEY, this.store);
      this.stamp = stored?.stamp;
      return stored?.steps;
    } catch {
      this.problem.value = `This browser refuses to store your work. ${ADVICE}`;
      return undefined;
    }
  }

  async save(steps: Steps) {
    this.waiting = steps;
    this.isSaved.value = false;
    if (this.isWriting) return;
    this.isWriting = true;
    while (this.waiting) {
      const next = this.waiting;
      this.waiting = undefined;
      this.problem.value = await this.write(next);
    }
    this.isWriting = false;
    this.isSaved.value = this.problem.value === "";
  }

  // Gives what went wrong, if anything.
  private async write(steps: Steps): Promise<string> {
    const own = { stamp: String(Math.random()), steps };
    let kept: Stored = own;
    try {
      await update<Stored>(KEY, (old) => (kept = old && old.stamp !== this.stamp ? old : own), this.store);
    } catch {
      return `This browser refuses to store your work. ${ADVICE}`;
    }
    if (kept !== own) return `Another tab has stored its own work since, so this one's is not stored. ${ADVICE}`;
    this.stamp = own.stamp;
    return "";
  }
}
