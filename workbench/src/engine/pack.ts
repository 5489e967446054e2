// The engine and the shipped scenarios, which the page carries as text. tools/bundle.js packs them.
import { unzipSync } from "fflate";

import { Engine } from "./engine";

function bytesOf(id: string): Uint8Array<ArrayBuffer> {
  const text = atob(document.getElementById(id)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

// The browser's own gunzip is several times faster than a script's, and the first result waits for it.
function compileEngine(): Promise<WebAssembly.Module> {
  const wasm = new Blob([bytesOf("engine")]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
}

export async function unpackEngine(): Promise<Engine> {
  const { "worker.js": script, ...scenarios } = unzipSync(bytesOf("files"));
  if (!script) throw new Error("this copy of the page is damaged");
  const shipped = new Map(Object.entries(scenarios).map(([path, file]) => [path.replace("scenarios/", ""), file]));
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return new Engine(url, { module: await compileEngine(), shipped });
}
