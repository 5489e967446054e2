// A command's HTML report, in a frame that can reach nothing of the page.
import { useSignal } from "@preact/signals";
import { useEffect, useMemo, useRef } from "preact/hooks";

import { type Report } from "../engine/report";

// Runs inside the frame, so it may use nothing from outside itself.
function insideFrame() {
  const tell = () => parent.postMessage({ height: document.documentElement.offsetHeight }, "*");
  new ResizeObserver(tell).observe(document.documentElement);
  tell();
  addEventListener("dragenter", () => parent.postMessage({ isDragging: true }, "*"));
  // Here a link within the report would lead to the workbench itself.
  for (const link of document.querySelectorAll<HTMLAnchorElement>('a[href^="#"]')) {
    link.onclick = (event) => {
      event.preventDefault();
      document.querySelector(link.hash)?.scrollIntoView();
    };
  }
}

// A report's heading is made for a page of its own. Here it must leave room for the charts.
const ADDED = `<style>
  main { max-width: none; padding: 4px 0 16px; }
  h1 { font-size: 1.2rem; }
  header { margin-bottom: 12px; font-size: 0.875rem; }
  header p, header .finding { margin: 3px 0; }
  header .finding { font-size: 1rem; }
</style>
<script>(${insideFrame.toString()})()</${"script"}>`;

interface FrameProps {
  html: string;
  title: string;
  isShown: boolean;
  onReady: () => void;
}

function Frame({ html, title, isShown, onReady }: FrameProps) {
  const frame = useRef<HTMLIFrameElement>(null);
  const height = useSignal(0);
  useEffect(() => {
    const hear = ({ source, data }: MessageEvent<{ height?: number }>) => {
      if (source !== frame.current?.contentWindow || data.height === undefined) return;
      if (data.height > 0) height.value = data.height + 1;
      onReady();
    };
    addEventListener("message", hear);
    frame.current?.setAttribute("srcdoc", html + ADDED);
    return () => removeEventListener("message", hear);
  }, []);
  return (
    <iframe
      ref={frame}
      title={title}
      class={`${isShown ? "shown" : "coming"} ${height.value > 0 ? "drawn" : ""}`}
      sandbox="allow-scripts allow-downloads"
      style={{ "--height": `${height.value || 600}px` }}
    />
  );
}

// A new report is drawn out of sight, and then takes the old one's place, so that nothing blinks.
export function ReportFrame({ report, title }: { report: Report; title: string }) {
  const count = useRef(0);
  const latest = useMemo(() => ({ number: count.current++, html: report.html }), [report]);
  const shown = useSignal(latest);
  return (
    <div class={`report ${report.job.words[0] ?? ""}`}>
      {[...new Set([shown.value, latest])].map((one) => (
        <Frame
          key={one.number}
          html={one.html}
          title={title}
          isShown={one === shown.value}
          onReady={() => one.number > shown.peek().number && (shown.value = one)}
        />
      ))}
    </div>
  );
}
