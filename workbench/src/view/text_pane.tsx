// The rule files as text, with check's findings at their lines.
import { useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { LIBRARY } from "../engine/messages";
import type { Session } from "../session";
import type { Finding } from "../work/outline";
import { changesOf, withFile, withoutFile } from "../work/work";
import { download, Pick } from "./controls";
import { Editor } from "./editor";

// The engine names a file as it was reached, as in "variants/../rulesets/a.json".
function plainPath(path: string): string {
  const shorter = path.replace(/(^|\/)(\.|(?!\.\.\/)[^/]+\/\.\.)\//, "$1");
  return shorter === path ? path : plainPath(shorter);
}

// To write other encodings back would need a guess at which they are, and a wrong one would lose letters.
function readText(bytes: Uint8Array | undefined): { text: string; isUtf8: boolean } {
  const text = new TextDecoder().decode(bytes);
  return { text, isUtf8: !/[\0\ufffd]/.test(text) };
}

interface FileProps {
  session: Session;
  path: string;
  sought: Finding | undefined;
}

function FileEditor({ session, path, sought }: FileProps) {
  const box = useRef<HTMLDivElement>(null);
  const editor = useRef<Editor | undefined>(undefined);
  const isInLibrary = path.startsWith(`${LIBRARY}/`);
  const bytes = isInLibrary
    ? session.engine.shipped.get(path.slice(LIBRARY.length + 1))
    : session.rules.read(session.work, path);
  const { text, isUtf8 } = useMemo(() => readText(bytes), [bytes]);
  const checked = session.checked.value;

  useLayoutEffect(() => {
    const save = (edited: string) =>
      session.history.change((work) => withFile(work, path, new TextEncoder().encode(edited)), path);
    if (box.current) editor.current = new Editor(box.current, path, text, isUtf8 && !isInLibrary ? save : undefined);
    return () => editor.current?.destroy();
  }, [isUtf8]);
  useLayoutEffect(() => editor.current?.show(text), [text]);
  useLayoutEffect(() => {
    if (checked?.work === session.work)
      editor.current?.mark(checked.findings.filter(({ file }) => plainPath(file ?? "") === path));
  }, [checked, isUtf8]);
  useLayoutEffect(() => {
    if (sought && plainPath(sought.file ?? "") === path) editor.current?.goTo(sought);
  }, [sought]);

  return (
    <>
      {isInLibrary && <p class="caption">This is the library's own copy, which cannot be edited.</p>}
      {!isUtf8 && (
        <p class="caption">This file is played as it is, but to edit it here you must first save it as UTF-8.</p>
      )}
      <div class="editor" ref={box} />
    </>
  );
}

function Findings({ findings, onSeek }: { findings: Finding[] | undefined; onSeek: (finding: Finding) => void }) {
  return (
    <ul class="findings" aria-label="Findings">
      {findings?.length === 0 && <li class="caption">The check finds no error, and has nothing to remark.</li>}
      {findings?.map((finding) => (
        <li class={finding.kind}>
          <b>{finding.kind}</b>{" "}
          {finding.file === null ? (
            finding.key
          ) : (
            <button class="quiet" onClick={() => onSeek({ ...finding })}>
              {plainPath(finding.file)}, line {finding.line}
            </button>
          )}{" "}
          {finding.message}
        </li>
      ))}
    </ul>
  );
}

export function TextPane({ session }: { session: Session }) {
  const { work, engine, history } = session;
  const findings = session.checked.value?.findings;
  const fault = findings?.find(({ kind }) => kind === "error");
  const sought = useSignal(fault);
  const chosen = useSignal(plainPath(fault?.file ?? ""));
  const inUse = [work.scenario, ...(session.outline.value?.files ?? []), ...changesOf(work).overlays];
  const paths = [
    ...new Set([...inUse, ...(findings?.flatMap(({ file }) => file ?? []) ?? []), ...work.files.keys()].map(plainPath)),
  ];
  const path = paths.includes(chosen.value) ? chosen.value : work.scenario;
  const own = work.files.get(path);
  const isEdited = (one: string) => work.files.has(one) && engine.shipped.has(one);
  const seek = (finding: Finding) => {
    chosen.value = plainPath(finding.file ?? "");
    sought.value = finding;
  };
  const choose = (one: string) => {
    chosen.value = one;
    sought.value = undefined;
  };
  return (
    <div class="text-pane">
      <div class="toolbar">
        <Pick
          label="File"
          value={path}
          options={paths.map((value) => ({ value, label: isEdited(value) ? `${value} (edited)` : value }))}
          onPick={choose}
        />
        {own && <button onClick={() => download(path.replace(/^.*\//, ""), own)}>Download</button>}
        {own && (
          <button onClick={() => history.change((old) => withoutFile(old, path, engine.shipped))}>
            {isEdited(path) ? "Restore" : "Remove"}
          </button>
        )}
      </div>
      <FileEditor key={path} session={session} path={path} sought={sought.value} />
      <Findings findings={findings} onSeek={seek} />
    </div>
  );
}
