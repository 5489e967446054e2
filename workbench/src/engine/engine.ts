// The command line, in workers. A command never waits for another, so that a long one leaves the page in use.
import type { Command, Files, Outcome, Reply, Setup } from "./messages";

export interface Control {
  signal?: AbortSignal;
  onShare?: (share: number) => void;
}

// The command said what is wrong with the rules or the options.
export class BadInput extends Error {}

const BAD_INPUT = 2;
const OUT_OF_MEMORY =
  "The browser ran out of memory for this job. Your work is unharmed. " +
  "Ask for less at once, or download the files and use the command line.";

function failure(cause: string): Error {
  const isMemory = /out of memory|could not allocate|allocation failed|\bOOM\b/i.test(cause);
  return new Error(isMemory ? OUT_OF_MEMORY : cause);
}

export function succeeded(outcome: Outcome): Outcome {
  if (outcome.status === 0) return outcome;
  const message = outcome.errors.replace(/^sandtable: /gm, "");
  throw outcome.status === BAD_INPUT ? new BadInput(message) : failure(message);
}

export class Engine {
  readonly cores = navigator.hardwareConcurrency || 1;
  private readonly idle: Worker[] = [];

  constructor(
    private readonly script: string,
    private readonly setup: Setup,
  ) {}

  get shipped(): Files {
    return this.setup.shipped;
  }

  // A worker cannot hear while it plays, so to stop is to end it.
  run(command: Command, { signal, onShare }: Control = {}): Promise<Outcome> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const worker = this.idle.pop() ?? this.startWorker();
      const end = (error: Error) => {
        signal?.removeEventListener("abort", stop);
        worker.terminate();
        reject(error);
      };
      const stop = () => end(new Error("Stopped."));
      const crash = (cause: string) => end(failure(`The engine broke down (${cause}). Your work is unharmed.`));
      signal?.addEventListener("abort", stop);
      worker.onerror = (event) => crash(event.message || "the browser would not start a worker");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("share" in data) return onShare?.(data.share);
        if ("crash" in data) return crash(data.crash);
        signal?.removeEventListener("abort", stop);
        this.release(worker, data.outcome);
        resolve(data.outcome);
      };
      worker.postMessage(command);
    });
  }

  private startWorker(): Worker {
    const worker = new Worker(this.script);
    worker.postMessage(this.setup);
    return worker;
  }

  // One that failed may hold all the memory there is.
  private release(worker: Worker, { status }: Outcome) {
    if (this.idle.length <= this.cores && (status === 0 || status === BAD_INPUT)) this.idle.push(worker);
    else worker.terminate();
  }
}
