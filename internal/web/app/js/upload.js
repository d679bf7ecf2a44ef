// Files that the reader picks or drops: quests, cards, lorebooks and exported stories.

import { call, get, storyPath } from "./api.js";
import { h } from "./dom.js";
import { notify, reported } from "./notice.js";
import { startGame } from "./quest.js";
import { navigate } from "./router.js";
import { preferredModel } from "./telling.js";
import { count, sentence } from "./words.js";

const QUEST_FILE = /\.qmm?(\.gz)?$/i;

export function pickFiles(use) {
  h("input", { type: "file", multiple: true, onchange: ({ target }) => use([...target.files]) }).click();
}

export function acceptDrops() {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const mark = (on) => document.body.classList.toggle("dropping", on);
  addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), mark(true)));
  addEventListener("dragleave", (event) => event.relatedTarget || mark(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark(false);
    upload([...event.dataTransfer.files]);
  });
}

/** Sends each file. One thing is opened at once; several are left in the library. */
export const upload = reported(async (files, { model, storyId } = {}) => {
  model ??= preferredModel(await get("/models"));
  const waiting = notify(`Reading ${files.length === 1 ? files[0].name : count(files.length, "file")}…`, { stays: true });
  const openers = [];
  const messages = [];
  for (const file of files) {
    const query = new URLSearchParams(Object.entries({ name: file.name, model, storyId }).filter(([, value]) => value));
    try {
      if (QUEST_FILE.test(file.name)) {
        const quest = await call("POST", `/quests?${query}`, file);
        openers.push(() => startGame(quest.id));
        continue;
      }
      const { stories, lore, warnings } = await call("POST", `/imports?${query}`, file);
      if (storyId) messages.push(`${file.name} added ${count(lore, "entry", "entries")} to the canon.`);
      openers.push(...stories.map((story) => () => navigate(storyId ? location.pathname : storyPath(story.id))));
      messages.push(...warnings.map(sentence));
    } catch (error) {
      messages.push(error.status === 422 ? error.message : `${file.name}: ${error.message}`); // a reader of files names the file
    }
  }
  waiting.remove();
  if (openers.length === 1 || (storyId && openers.length > 0)) await openers[0]();
  else if (openers.length > 1) await navigate("/");
  if (messages.length > 0) notify(messages.map((message) => h("p", message)), { stays: true });
});
