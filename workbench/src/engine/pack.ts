// The engine and the shipped scenarios, which the page carries as a zip.
import { unzipSync } from "fflate";

import { Engine } from "./engine";

export async function unpackEngine(base64: string): Promise<Engine> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const { "sandtable.wasm": wasm, "worker.js": script, ...scenarios } = unzipSync(bytes);
  if (!wasm || !script) throw new Error("this copy of the page is damaged");
  const shipped = new Map(Object.entries(scenarios).map(([path, file]) => [path.replace("scenarios/", ""), file]));
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return new Engine(url, { module: await WebAssembly.compile(wasm), shipped });
}
