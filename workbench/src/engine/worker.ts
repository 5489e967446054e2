// Runs one command at a time, each in a new copy of the program with its own files.
import { type Command, type Files, LIBRARY, type Outcome, type Reply, RESULTS, type Setup } from "./messages";

interface Program {
  callMain(words: string[]): number;
  ENV: Record<string, string>;
  FS: {
    mkdirTree(path: string): void;
    chdir(path: string): void;
    writeFile(path: string, bytes: Uint8Array): void;
    readFile(path: string): Uint8Array;
    analyzePath(path: string): { exists: boolean };
  };
}

// Emscripten's script stands before this one.
declare function createSandtable(options: {
  instantiateWasm(imports: WebAssembly.Imports, use: (made: WebAssembly.Instance) => void): object;
  preRun: ((program: Program) => void)[];
  print(line: string): void;
  printErr(line: string): void;
}): Promise<Program>;

const FOLDER = "/work";
// Emscripten's standard error passes for a terminal, and would be sent its control codes.
const ENVIRONMENT = { TERM: "dumb", SANDTABLE_PROGRESS: "lines", SANDTABLE_SCENARIOS: LIBRARY };

function reply(message: Reply) {
  postMessage(message);
}

function writeFiles({ FS }: Program, folder: string, files: Files) {
  for (const [name, bytes] of files) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes);
  }
}

async function perform({ module, shipped }: Setup, command: Command): Promise<Outcome> {
  const errors: string[] = [];
  const program = await createSandtable({
    instantiateWasm(imports, use) {
      use(new WebAssembly.Instance(module, imports));
      return {};
    },
    preRun: [({ ENV }) => Object.assign(ENV, ENVIRONMENT)],
    print() {},
    printErr(line) {
      const percent = /^progress: (\d+)%$/.exec(line)?.[1];
      if (percent) reply({ share: Number(percent) / 100 });
      else errors.push(line);
    },
  });
  const { FS } = program;
  writeFiles(program, LIBRARY, shipped);
  writeFiles(program, FOLDER, new Map([...shipped, ...command.files]));
  FS.mkdirTree(RESULTS);
  FS.chdir(FOLDER);
  const status = program.callMain(command.words);
  const written = command.wanted.filter((path) => FS.analyzePath(path).exists);
  return { status, errors: errors.join("\n"), written: new Map(written.map((path) => [path, FS.readFile(path)])) };
}

onmessage = ({ data: setup }: MessageEvent<Setup>) => {
  onmessage = ({ data: command }: MessageEvent<Command>) => {
    perform(setup, command).then(
      (outcome) => reply({ outcome }),
      (error) => reply({ crash: String(error) }),
    );
  };
};
