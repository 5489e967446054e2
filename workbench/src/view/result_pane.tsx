// The result of the rules as they stand, beside the one before.
import { useSignal } from "@preact/signals";

import type { Report } from "../engine/report";
import type { Session } from "../session";
import { Notice, Pick, Tabs, TextBox } from "./controls";
import { CommandLine, Downloads, Progress } from "./job_parts";
import { ReportFrame } from "./report_frame";

const TRIALS = [1000, 10_000, 100_000, 1_000_000, 10_000_000];
const BASELINES = [
  { value: "last", label: "the result before" },
  { value: "reset", label: "the unchanged game" },
  { value: "none", label: "nothing" },
];
const VIEWS = ["Side by side", "Now alone", "Every difference"];

function Toolbar({ session }: { session: Session }) {
  const { history, live, work, baseline } = session;
  const isRunning = live.tasks.some(({ state }) => state.value === "running");
  const canGoOn = live.tasks.some(({ state }) => state.value === "stopped" || state.value === "failed");
  return (
    <div class="toolbar">
      <label>
        Games
        <Pick
          value={String(work.trials)}
          options={[...new Set([...TRIALS, work.trials])].map((count) => ({
            value: String(count),
            label: count.toLocaleString("en"),
          }))}
          onPick={(count) => history.change((old) => ({ ...old, trials: Number(count) }))}
        />
      </label>
      <label>
        Seed
        <TextBox
          class="short"
          value={work.seed}
          onCommit={(seed) => history.change((old) => ({ ...old, seed: seed || "1" }))}
        />
      </label>
      <label>
        Compare with
        <Pick
          value={baseline.value}
          options={BASELINES}
          onPick={(value) => (baseline.value = value as typeof baseline.value)}
        />
      </label>
      <Progress tasks={live.tasks} />
      {(isRunning || canGoOn) && (
        <button onClick={() => (isRunning ? live.stop() : session.play())}>{isRunning ? "Stop" : "Play on"}</button>
      )}
    </div>
  );
}

function Verdict({ session: { live } }: { session: Session }) {
  const report = live.verdict.report.value;
  const waiting = live.verdict.state.value === "running" ? "Comparing the two…" : "The two were not compared.";
  return (
    <section class="verdict" aria-label="Verdict" aria-live="polite">
      {report?.findings.map((finding) => <p>{finding}</p>) ?? <p>{live.verdict.problem.value || waiting}</p>}
      {report && <p class="caption">From {report.trials?.toLocaleString("en")} games of each, on the same dice.</p>}
    </section>
  );
}

function Column({ title, report, isTitled }: { title: string; report: Report | undefined; isTitled?: boolean }) {
  return (
    <section class="column" aria-label={title}>
      {isTitled && <h2>{title}</h2>}
      {report && (
        <div class="source">
          <CommandLine words={report.job.words} />
          <Downloads report={report} />
        </div>
      )}
      {report && <ReportFrame report={report} title={title} />}
    </section>
  );
}

export function ResultPane({ session }: { session: Session }) {
  const { now, before, verdict, tasks } = session.live;
  const chosen = useSignal("Side by side");
  const hasBefore = before.report.value !== undefined;
  const view = hasBefore ? chosen.value : "Now alone";
  const isBusy = session.isBehind.value || tasks.some(({ state }) => state.value === "running");
  const isStale = session.isBehind.value || session.live.isStale.value;
  return (
    <div id="result" aria-busy={isBusy}>
      <Toolbar session={session} />
      <Notice text={before.problem.value} />
      {isStale && now.report.value && !isBusy && <p class="caption">These results are from before your last change.</p>}
      <div class={isStale ? "stale" : ""}>
        {hasBefore && <Verdict session={session} />}
        {hasBefore && <Tabs label="View" names={VIEWS} chosen={view} onChoose={(name) => (chosen.value = name)} />}
        <div class="columns">
          {view === "Side by side" && <Column key="before" title="Before" report={before.report.value} isTitled />}
          {view === "Every difference" ? (
            <Column key="verdict" title="Differences" report={verdict.report.value} />
          ) : (
            <Column key="now" title="Now" report={now.report.value} isTitled={view === "Side by side"} />
          )}
        </div>
      </div>
    </div>
  );
}
