// What every job shows: its command line, its progress, and its downloads.
import type { ComponentChildren } from "preact";

import { commandLine, type Report } from "../engine/report";
import type { Task } from "../engine/task";
import { stemOf } from "../work/work";
import { download } from "./controls";

const FORMAT_NAMES = { csv: "CSV", xlsx: "xlsx", html: "HTML", json: "JSON" };

export function CommandLine({ words }: { words: string[] }) {
  return <code class="command">{commandLine(words)}</code>;
}

// Of the task that has furthest to go.
export function Progress({ tasks }: { tasks: Task[] }) {
  const running = tasks.filter(({ state }) => state.value === "running");
  if (running.length === 0) return null;
  const share = Math.min(...running.map((task) => task.share.value ?? 0));
  return share > 0 ? <progress key="known" aria-label="Progress" value={share} /> : <progress aria-label="Progress" />;
}

export function Downloads({ report, children }: { report: Report; children?: ComponentChildren }) {
  const [command = "", scenario = ""] = report.job.words;
  return (
    <div class="downloads" role="group" aria-label={`Download the results of ${command}`}>
      <span>Download</span>
      {[...report.formats].map(([format, bytes]) => (
        <button onClick={() => download(`${stemOf(scenario)}-${command}.${format}`, bytes)}>
          {FORMAT_NAMES[format]}
        </button>
      ))}
      {children}
    </div>
  );
}
