import { render } from "preact";

import { unpackEngine } from "./engine/pack";
import { messageOf } from "./engine/task";
import { Session } from "./session";
import { App } from "./view/app";
import { Storage } from "./work/storage";

async function start(root: HTMLElement) {
  const storage = new Storage();
  const [stored, engine] = await Promise.all([storage.load(), unpackEngine()]);
  root.replaceChildren();
  render(<App session={new Session(engine, storage, stored)} />, root);
}

const app = document.getElementById("app") ?? document.body;
start(app).catch((error) => {
  app.textContent = `sandtable cannot start (${messageOf(error)}). It needs a browser of 2024 or later.`;
});
