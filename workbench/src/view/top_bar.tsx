// The game, the files, and undoing.
import { useRef } from "preact/hooks";

import type { Session } from "../session";
import { zipOf } from "../work/archive";
import { changesOf, freePath, stemOf } from "../work/work";
import { download, Pick } from "./controls";

function gamesOf({ work, engine, rules }: Session) {
  const titleOf = (path: string) =>
    /"title"\s*:\s*"([^"\\]+)"/.exec(new TextDecoder().decode(rules.read(work, path)))?.[1];
  const shipped = [...engine.shipped.keys()].filter((path) => !path.includes("/") && path.endsWith(".json"));
  const own = [...work.roles].flatMap(([path, role]) => (role === "game" ? [path] : []));
  return [
    ...[...new Set([...own, work.scenario])]
      .filter((path) => !shipped.includes(path))
      .map((value) => ({ value, group: "Your games" })),
    ...shipped.map((value) => ({ value, label: titleOf(value), group: "Shipped games" })),
  ];
}

function Saving({ session }: { session: Session }) {
  const { work, rules, engine } = session;
  const { overlays, settings } = changesOf(work);
  const overlay = async () => {
    const path = freePath(work, engine.shipped, "changes");
    download(path, await rules.overlay(work, path));
    const { files } = await rules.outline(work);
    const needed = files.filter((file) => work.files.has(file));
    if (needed.length > 0)
      session.remarks.value = [
        `The overlay holds the variants and numbers, but not the text of ${needed.join(" or ")}. The zip has it all.`,
      ];
  };
  const zip = async () => download(`${stemOf(work.scenario)}.zip`, await zipOf(work, rules, engine.shipped));
  return (
    <div class="group" role="group" aria-label="Download your changes">
      <button disabled={overlays.length + settings.size === 0} onClick={() => session.attempt(overlay)}>
        Save overlay
      </button>
      <button onClick={() => session.attempt(zip)}>Save zip</button>
    </div>
  );
}

export function TopBar({ session }: { session: Session }) {
  const { history, work } = session;
  const { past, undone } = history.steps.value;
  const { overlays, settings } = changesOf(work);
  const picker = useRef<HTMLInputElement>(null);
  const isPlain = overlays.length + settings.size === 0 && session.resetOf(work).files === work.files;
  const open = (input: HTMLInputElement) => {
    session.open([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <header>
      <h1>sandtable</h1>
      <Pick
        label="Game"
        value={work.scenario}
        options={gamesOf(session)}
        onPick={(scenario) => history.change((old) => ({ ...old, scenario }))}
      />
      <div class="group spread">
        <button onClick={() => picker.current?.click()}>Open files</button>
        <input ref={picker} type="file" multiple hidden onChange={({ currentTarget }) => open(currentTarget)} />
        <button onClick={() => session.startGame()}>New game</button>
      </div>
      <div class="group">
        <button disabled={past.length === 0} onClick={() => history.undo()}>
          Undo
        </button>
        <button disabled={undone.length === 0} onClick={() => history.redo()}>
          Redo
        </button>
        <button disabled={isPlain} onClick={() => history.change((old) => session.resetOf(old))}>
          Reset
        </button>
      </div>
      <Saving session={session} />
    </header>
  );
}
