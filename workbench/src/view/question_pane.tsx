// One command's form, and its report. It stays mounted, so a job goes on while another tab is open.
import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";

import { type Field, Form } from "../asking/form";
import type { Question } from "../asking/questions";
import { type Job, makeReport, type Report } from "../engine/report";
import { Task } from "../engine/task";
import type { Session } from "../session";
import type { Outline } from "../work/outline";
import { settingsInForce } from "../work/rules";
import { changed, changesOf, freePath, withChanges, withFile, withRole } from "../work/work";
import { download, Notice, Pick } from "./controls";
import { CommandLine, Downloads, Progress } from "./job_parts";
import { ReportFrame } from "./report_frame";

function FieldBox({ field, onChange }: { field: Field; onChange: (value: string) => void }) {
  const { kind, label, value } = field;
  if (kind === "tick") {
    return (
      <label class="tick">
        <input type="checkbox" checked={value !== ""} onChange={() => onChange(value === "" ? "yes" : "")} />
        {label}
      </label>
    );
  }
  return (
    <label class={`field ${kind}`}>
      <span>{label}</span>
      {field.options ? (
        <Pick value={value} options={field.options} onPick={onChange} />
      ) : (
        <input
          value={value}
          placeholder={field.example}
          spellcheck={false}
          autocapitalize="off"
          onInput={({ currentTarget }) => onChange(currentTarget.value)}
        />
      )}
    </label>
  );
}

function rowsOf(fields: Field[]): Field[][] {
  const rows: Field[][] = [];
  for (const field of fields) {
    if (field.startsRow || rows.length === 0) rows.push([]);
    rows.at(-1)?.push(field);
  }
  return rows;
}

// A name that the form varies cannot be set as well.
function jobOf(
  { work, rules, engine }: Session,
  question: Question,
  outline: Outline,
  typed: ReadonlyMap<string, string>,
) {
  const form = new Form(outline, typed);
  question.ask(form, []);
  const settings = new Map([...settingsInForce(work, outline)].filter(([name]) => !form.varied.includes(name)));
  const words = [question.command, ...question.ask(new Form(outline, typed), rules.words(work, settings))];
  if (work.seed !== "1" && !question.throwsNoDice) words.push("--seed", work.seed);
  const job: Job = { words, files: work.files, sharded: question.sharded, formats: question.formats };
  if (question.finds) {
    job.overlay = freePath(work, engine.shipped, question.finds.stem);
    words.push(`--${question.finds.option}`, job.overlay);
  }
  return { form, job };
}

function Found({
  session,
  report,
  replaces,
}: {
  session: Session;
  report: Report;
  replaces: (name: string) => boolean;
}) {
  const { overlay: bytes, job } = report;
  const path = job.overlay;
  if (!bytes || !path) return null;
  const keep = () =>
    session.history.change((work) => {
      const settings = new Map([...changesOf(work).settings].filter(([name]) => !replaces(name)));
      return withRole(withFile(withChanges(work, { settings }), path, bytes), path, "overlay");
    });
  const isKept = session.work.files.has(path);
  return (
    <>
      <button onClick={() => download(path, bytes)}>Overlay</button>
      <button disabled={isKept} onClick={keep}>
        {isKept ? "Kept as a variant" : "Keep as a variant"}
      </button>
    </>
  );
}

export function QuestionPane({ session, question, isOpen }: { session: Session; question: Question; isOpen: boolean }) {
  const task = useMemo(() => new Task(), []);
  const typed = useSignal<ReadonlyMap<string, string>>(new Map());
  const asked = useSignal<Form | undefined>(undefined);
  useEffect(() => () => task.stop(), []);
  const outline = session.outline.value;
  if (!isOpen) return null;
  if (!outline) return <p class="empty">This form is filled from the rules, once they load.</p>;
  const lack = question.lacks?.(outline);
  if (lack) return <p class="empty">{lack}</p>;

  const { form, job } = jobOf(session, question, outline, typed.value);
  const [report, state] = [task.report.value, task.state.value];
  const submit = (event: Event) => {
    event.preventDefault();
    void task.start(async (control) => {
      task.report.value = await makeReport(session.engine, job, control);
      asked.value = form;
    });
  };
  const isCurrent = report?.job.files === job.files && report.job.words.join("\n") === job.words.join("\n");
  const replaces = (name: string) => question.finds?.replaces(name, asked.value ?? form) ?? false;
  return (
    <div id="question" aria-busy={state === "running"}>
      <form class="card" onSubmit={submit}>
        <h2>{question.title}</h2>
        {rowsOf(form.fields).map((row) => (
          <div class="fields">
            {row.map((field) => (
              <FieldBox
                key={field.key}
                field={field}
                onChange={(value) => (typed.value = changed(typed.value, field.key, value))}
              />
            ))}
          </div>
        ))}
        <CommandLine words={job.words} />
        <div class="toolbar">
          <button class="main">Run</button>
          <button type="button" disabled={state !== "running"} onClick={() => task.stop()}>
            Stop
          </button>
          <Progress tasks={[task]} />
          <span class="caption" role="status">
            {state === "stopped" && "Stopped."}
          </span>
        </div>
      </form>
      <Notice text={task.problem.value} />
      {report && (
        <section class="column" aria-label="Report">
          <div class="source">
            <p class="caption">{isCurrent || "The form or the rules have changed since this was run."}</p>
            <Downloads report={report}>
              <Found session={session} report={report} replaces={replaces} />
            </Downloads>
          </div>
          <ReportFrame report={report} title={question.tab} />
        </section>
      )}
    </div>
  );
}
