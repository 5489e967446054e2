// Makes sandtable.html. workbench/build starts it.
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";
import { zipSync } from "fflate";

const MOST_BYTES = 10_000_000;
const workbench = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} entry */
async function bundle(entry) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: workbench,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    legalComments: "none", // the notices have them in full
    target: "es2022",
    metafile: true,
    write: false,
  });
  return { text: outputFiles.map((file) => file.text).join(""), inputs: Object.keys(metafile.inputs) };
}

/** The licence of each npm package that gave the page any code. @param {string[]} inputs */
function npmNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []));
  return [...folders].sort().map((folder) => {
    const licence = readdirSync(path.join(workbench, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new Error(`${folder} has no licence file`);
    const name = folder.replace(/^.*node_modules\//, "");
    return `${name}\n${"-".repeat(name.length)}\n\n${readFileSync(path.join(workbench, folder, licence), "utf8").trim()}`;
  });
}

function shippedScenarios() {
  const folder = path.join(workbench, "../scenarios");
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => statSync(path.join(folder, name)).isFile())
    .sort()
    .map((name) => /** @type {const} */ ([`scenarios/${name}`, readFileSync(path.join(folder, name))]));
}

const [engine = "", engineNotices = "", output = ""] = process.argv.slice(2);
if (!existsSync(path.join(engine, "sandtable.wasm"))) {
  console.error(`there is no sandtable.wasm in ${engine}; packaging/cross/build web makes it`);
  process.exit(2);
}
const [script, worker, style] = await Promise.all([
  bundle("src/main.tsx"),
  bundle("src/engine/worker.ts"),
  bundle("src/style.css"),
]);
const notices = [readFileSync(engineNotices, "utf8").trim(), ...npmNotices([...script.inputs, ...worker.inputs])];
const files = zipSync(
  {
    "worker.js": Buffer.from(`${readFileSync(path.join(engine, "sandtable.js"), "utf8")}\n;${worker.text}`),
    ...Object.fromEntries(shippedScenarios()),
  },
  { mtime: "2000-01-01T12:00" }, // so that equal builds are equal bytes
);
if (script.text.includes("<!--")) throw new Error("the script holds <!--, which would hide its end from a browser");

/** @type {Record<string, string>} */
const parts = {
  style: `<style>${style.text}</style>`,
  notices: notices.join("\n\n\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
  engine: gzipSync(readFileSync(path.join(engine, "sandtable.wasm")), { level: 9 }).toString("base64"),
  files: Buffer.from(files).toString("base64"),
  script: `<script>${script.text}</script>`,
};
const page = readFileSync(path.join(workbench, "src/page.html"), "utf8").replace(
  /<!--(\w+)-->/g,
  (_, /** @type {string} */ name) => parts[name] ?? "",
);
const bytes = Buffer.byteLength(page);
if (bytes > MOST_BYTES) throw new Error(`the page has ${bytes} bytes, and mail takes only ${MOST_BYTES}`);
mkdirSync(path.dirname(output), { recursive: true });
writeFileSync(output, page);
console.error(`${output}: ${(bytes / 1e6).toFixed(1)} MB`);
