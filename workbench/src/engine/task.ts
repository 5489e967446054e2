// Something slow that the page shows: its progress, its latest report, and what went wrong.
import { batch, signal } from "@preact/signals";

import type { Control } from "./engine";
import type { Report } from "./report";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class Task {
  readonly state = signal<"idle" | "running" | "stopped" | "failed">("idle");
  readonly share = signal<number | undefined>(undefined);
  readonly report = signal<Report | undefined>(undefined);
  readonly problem = signal("");
  private controller = new AbortController();

  // Ends what it was doing before.
  async start(work: (control: Required<Control>) => Promise<void>): Promise<void> {
    this.controller.abort();
    const { signal: stopped } = (this.controller = new AbortController());
    this.enter("running");
    try {
      await work({ signal: stopped, onShare: (share) => (this.share.value = share) });
      if (!stopped.aborted) this.enter("idle");
    } catch (error) {
      if (!stopped.aborted) this.enter("failed", messageOf(error));
    }
  }

  stop() {
    this.controller.abort();
    if (this.state.peek() === "running") this.enter("stopped");
  }

  clear() {
    this.controller.abort();
    this.enter("idle");
    this.report.value = undefined;
  }

  private enter(state: Task["state"]["value"], problem = "") {
    batch(() => {
      this.state.value = state;
      this.problem.value = problem;
      this.share.value = undefined;
    });
  }
}
