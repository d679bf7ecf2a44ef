"use strict";
// Every text here may be a model's or a quest's, and reaches the page only as a text node.

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("report-data").textContent);
let games; // large, so read when first needed

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

const score = (progress) => (progress === null ? "–" : progress.toFixed(2));
const words = (outcome) => outcome.replace("_", " ");
const shellWord = (text) => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

// The list of episodes.

const filters = byId("filters");
let rowsShown = 20;

function episodeRow(episode) {
  const link = element("a", "", episode.episode);
  link.href = `#episode-${episode.episode}`;
  const tokens = episode.usage.inputTokens + episode.usage.outputTokens;
  const texts = [link, episode.agent, episode.quest, episode.seed, words(episode.outcome)];
  const numbers = [score(episode.progress), episode.steps, episode.repeats, tokens ? tokens.toLocaleString("en") : "–"];
  const row = element("tr", "", ...texts.map((c) => element("td", "", c)), ...numbers.map((c) => element("td", "n", c)));
  row.onclick = () => (location.hash = link.hash);
  return row;
}

function listEpisodes() {
  const wanted = [...new FormData(filters)].filter(([, value]) => value);
  const matches = report.episodes.filter((episode) => wanted.every(([key, value]) => episode[key] === value));
  byId("episode-list").tBodies[0].replaceChildren(...matches.slice(0, rowsShown).map(episodeRow));
  byId("matches").value = `${Math.min(rowsShown, matches.length)} of ${matches.length}`;
  byId("more").hidden = matches.length <= rowsShown;
}

for (const select of filters.querySelectorAll("select")) {
  for (const value of new Set(report.episodes.map((episode) => episode[select.name]))) {
    select.add(new Option(select.name === "outcome" ? words(value) : value, value));
  }
}
filters.onchange = listEpisodes;
byId("more").onclick = () => {
  rowsShown *= 5;
  listEpisodes();
};
listEpisodes();

// One episode, step by step.

const note = (title, text) => element("p", "note", element("b", "", `${title} `), text);

function notes(step) {
  return [
    ...(step.unreadableAnswers ?? []).map((answer) => note("Unreadable:", answer)),
    ...(step.tools ?? []).map((use) => note(`${use.tool}:`, `${use.input} → ${use.result}`)),
    ...["Reasoning", "Plan", "Memo", "Scratchpad"].filter((k) => step[k.toLowerCase()]).map((k) => note(`${k}:`, step[k.toLowerCase()])),
  ];
}

function stepView({ text, panel, choices, locked = [], step }, index) {
  const list = element("ol", "",
    ...choices.map((choice, i) => element("li", i + 1 === step?.choice ? "taken" : "", games.texts[choice])),
    ...locked.map((choice) => element("li", "locked", games.texts[choice])));
  const margin = step ? `Step ${index + 1}${step.progress === null ? "" : `\n→ ${score(step.progress)}`}` : "End";
  const isDrawing = /\S {3,}\S/.test(games.texts[text]);
  return element("div", "step",
    element("div", "aside", margin),
    element("div", "", element(isDrawing ? "pre" : "p", "", games.texts[text]), list, ...notes(step ?? {})),
    element("div", "aside", games.texts[panel]));
}

function replayCommand(episode) {
  const quest = report.quests.find((q) => q.name === episode.quest);
  return `printf '%s\\n' ${episode.choices.join(" ")} | fabula bridge ${shellWord(quest.file)}` +
    ` --seed=${shellWord(episode.seed)} --date ${report.date} --lang ${quest.language}`;
}

function showEpisode() {
  const episode = report.episodes[/^#episode-(\d+)$/.exec(location.hash)?.[1] - 1];
  if (!episode) return byId("episode").close();
  games ??= JSON.parse(byId("games-data").textContent);
  const steps = games.steps[episode.episode - 1];
  byId("episode-title").textContent = `Episode ${episode.episode}: ${episode.agent} in ${episode.quest}, seed ${episode.seed}`;
  byId("episode-steps").replaceChildren(
    element("p", "facts", `Outcome: ${words(episode.outcome)} · progress ${score(episode.progress)} · ${episode.steps} steps`),
    ...[episode.error, episode.replayFault].filter(Boolean).map((text) => element("p", "notice", text)),
    ...(!steps && episode.steps ? [element("p", "notice", "The page is full. This episode’s steps are in steps.jsonl.")] : []),
    ...(steps ?? []).map(stepView),
    ...(episode.lastAnswers ?? []).map((answer) => note("Unreadable:", answer)),
    ...(episode.log ? [element("p", "", "The end of the program’s log:"), element("pre", "", episode.log)] : []),
    ...(episode.choices.length ? [element("p", "", "To replay it:"), element("pre", "", replayCommand(episode))] : []));
  byId("episode").showModal();
  byId("episode-steps").scrollTop = 0;
}

byId("episode").onclose = () => history.replaceState(null, "", "#episodes");
onhashchange = showEpisode;
showEpisode();

// Figures and tables, for a paper.

function download(name, type, text) {
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
}

function latex(table) {
  const special = { "\\": "\\textbackslash{}", "~": "\\textasciitilde{}", "^": "\\textasciicircum{}", "−": "$-$", "–": "--", "<": "$<$", ">": "$>$" };
  const escape = (text) => text.trim().replace(/[\\~^−–<>&%$#_{}]/g, (c) => special[c] ?? `\\${c}`);
  const [head, ...body] = [...table.rows].map((row) => `{}${[...row.cells].map((cell) => escape(cell.textContent)).join(" & ")} \\\\`);
  const columns = [...table.rows[0].cells].map((cell) => (cell.matches(".n") ? "r" : "l")).join("");
  return ["% \\usepackage{booktabs}", `\\begin{tabular}{${columns}}`, "\\toprule", head, "\\midrule", ...body, "\\bottomrule", "\\end{tabular}", ""].join("\n");
}

for (const figure of document.querySelectorAll("figure")) {
  const svg = figure.querySelector("svg");
  const name = figure.querySelector("b").textContent.toLowerCase().replace(" ", "-");
  const button = element("button", "", svg ? "Save as SVG" : "Save as LaTeX");
  button.onclick = () => svg
    ? download(`${name}svg`, "image/svg+xml", new XMLSerializer().serializeToString(svg))
    : download(`${name}tex`, "text/x-tex", latex(figure.querySelector("table")));
  figure.querySelector("figcaption").append(button);
}
