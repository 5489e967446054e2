// The page: the rules on the left and what comes of them on the right, or one at a time on a phone.
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

import { QUESTIONS } from "../asking/questions";
import type { Session } from "../session";
import { Notice, Tabs } from "./controls";
import { NumbersPane } from "./numbers_pane";
import { QuestionPane } from "./question_pane";
import { ResultPane } from "./result_pane";
import { TablesPane } from "./tables_pane";
import { TextPane } from "./text_pane";
import { TopBar } from "./top_bar";

const RULE_PANES = { Numbers: NumbersPane, Tables: TablesPane, Text: TextPane };
type RulePane = keyof typeof RULE_PANES;

function useListener<Kind extends keyof WindowEventMap>(kind: Kind, listener: (event: WindowEventMap[Kind]) => void) {
  useEffect(() => {
    addEventListener(kind, listener);
    return () => removeEventListener(kind, listener);
  }, []);
}

// It covers the reports' frames, which would take the drop themselves.
function DropZone({ session }: { session: Session }) {
  const isShown = useSignal(false);
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;
  const hide = () => (isShown.value = false);
  useListener("dragenter", (event) => (isShown.value = hasFiles(event)));
  useListener(
    "message",
    ({ data }: MessageEvent<{ isDragging?: true }>) => (isShown.value ||= data.isDragging ?? false),
  );
  useListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  useListener("drop", (event) => {
    hide();
    if (!hasFiles(event)) return;
    event.preventDefault();
    session.open([...(event.dataTransfer?.files ?? [])]);
  });
  return (
    <div class="drop" hidden={!isShown.value} onDragLeave={hide} onPointerMove={hide}>
      Drop JSON, CSV or zip files
    </div>
  );
}

function Notices({ session, onMend }: { session: Session; onMend: () => void }) {
  const { history, live, remarks, storage } = session;
  const isInFile = session.checked.value?.findings.some(({ kind, file }) => kind === "error" && file !== null);
  return (
    <div class="notices" data-saved={storage.isSaved.value}>
      <Notice text={storage.problem.value} />
      <Notice text={remarks.value.join("\n")}>
        <button onClick={() => (remarks.value = [])}>Close</button>
      </Notice>
      <Notice text={live.now.problem.value}>
        {isInFile && <button onClick={onMend}>Show in the text</button>}
        {history.steps.value.past.length > 0 && <button onClick={() => history.undo()}>Undo the change</button>}
      </Notice>
    </div>
  );
}

// On a phone, this is all of the result that shows while the rules do.
function Headline({ session: { live } }: { session: Session }) {
  const finding = (live.verdict.report.value ?? live.now.report.value)?.findings[0];
  return (
    <p class={live.isStale.value ? "headline stale" : "headline"}>{live.now.problem.value.split("\n")[0] || finding}</p>
  );
}

function useSafeguards({ history, storage }: Session) {
  useListener("keydown", (event) => {
    const isTyping = (event.target as HTMLElement).matches("input:not([type]), .editor *");
    if (isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
    event.preventDefault();
    if (event.shiftKey) history.redo();
    else history.undo();
  });
  useListener("beforeunload", (event) => storage.isSaved.value || event.preventDefault());
}

export function App({ session }: { session: Session }) {
  const half = useSignal("Results");
  const rulePane = useSignal<RulePane>("Numbers");
  const mendings = useSignal(0);
  const tab = useSignal("Result");
  const results = useRef<HTMLDivElement>(null);
  const Pane = RULE_PANES[rulePane.value];
  const { scenario } = session.work;
  useSafeguards(session);
  const mend = () => {
    half.value = "Rules";
    rulePane.value = "Text";
    mendings.value++;
  };
  const choose = (name: string) => {
    tab.value = name;
    results.current?.scrollTo(0, 0);
  };
  const skip = () => document.querySelector<HTMLElement>("main [aria-selected=true]")?.focus();
  return (
    <>
      <button class="skip" onClick={skip}>
        Skip to the results
      </button>
      <TopBar session={session} />
      <nav class="halves">
        <Tabs
          label="Half of the page"
          names={["Rules", "Results"]}
          chosen={half.value}
          onChoose={(name) => (half.value = name)}
        />
      </nav>
      <div class="bench" data-half={half.value} data-pane={rulePane.value}>
        <aside aria-label="Rules">
          <Tabs
            label="Ways to change the rules"
            names={Object.keys(RULE_PANES)}
            chosen={rulePane.value}
            onChoose={(name) => (rulePane.value = name as RulePane)}
          />
          <Pane key={`${scenario} ${mendings.value}`} session={session} />
          <Headline session={session} />
        </aside>
        <main>
          <Tabs
            label="Questions"
            names={["Result", ...QUESTIONS.map((one) => one.tab)]}
            chosen={tab.value}
            onChoose={choose}
          />
          <div class="scrolling" ref={results}>
            <Notices session={session} onMend={mend} />
            {tab.value === "Result" && <ResultPane session={session} />}
            {QUESTIONS.map((question) => (
              <QuestionPane
                key={`${scenario} ${question.tab}`}
                session={session}
                question={question}
                isOpen={tab.value === question.tab}
              />
            ))}
            <footer class="caption">
              Everything is played and kept on this computer, and nothing is sent anywhere.{" "}
              <button class="quiet" onClick={() => document.querySelector("dialog")?.showModal()}>
                Licences
              </button>
            </footer>
          </div>
        </main>
      </div>
      <DropZone session={session} />
    </>
  );
}
