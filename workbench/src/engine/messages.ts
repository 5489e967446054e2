// What the page and its workers say to each other.

// Bytes by path.
export type Files = ReadonlyMap<string, Uint8Array>;

export interface Setup {
  module: WebAssembly.Module;
  shipped: Files;
}

export interface Command {
  words: string[]; // those after "sandtable"
  files: Files; // laid over the shipped files, in the folder where the command runs
  wanted: string[]; // the paths to send back, if the command writes them
}

export interface Outcome {
  status: number;
  errors: string; // standard error
  written: Files;
}

export type Reply = { share: number } | { outcome: Outcome } | { crash: string };

export const LIBRARY = "/scenarios";
export const RESULTS = "/results"; // apart from the user's files, whatever those are called
