// Users' text goes into the page as text nodes. The one piece of HTML, the view, is escaped by the server.
const $ = (id) => document.getElementById(id);
let shownText = "";
let latestView = 0;

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(`api/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error((await response.json()).detail);
  return response;
}

function on(node, type, action) {
  node.addEventListener(type, async (event) => {
    event.preventDefault();
    $("status").textContent = "Working…";
    try {
      $("status").textContent = (await action(event)) ?? "";
    } catch (error) {
      $("status").textContent = error.message;
    }
  });
}

function request() {
  const taggers = [...$("taggers").querySelectorAll(":checked")].map((box) => box.value);
  return { text: $("text").value, lang: $("lang").value || null, taggers: taggers.length ? taggers : ["compact"] };
}

async function analyse() {
  const asked = request();
  const number = ++latestView;
  const { lang, html } = await (await post("view", asked)).json();
  if (number !== latestView) return;
  shownText = asked.text;
  Object.assign($("view"), { lang, innerHTML: html });
  $("details").hidden = true;
  const disputed = $("view").querySelectorAll(".disputed").length;
  const verdict = asked.taggers.length > 1 ? ` The taggers disagree on ${disputed} word(s).` : "";
  return `${info.languages[lang].name}. Choose a word to see more.${verdict}`;
}

async function download({ target }) {
  const { text, lang, taggers } = request();
  const format = target.dataset.format;
  const { layers } = await (await post("view", { text, lang, taggers: [taggers[0]] })).json();
  const response = await post("analyze", { text, lang, tagger: taggers[0], layers, format });
  // Without a byte-order mark, a spreadsheet would misread Persian and Nepali.
  const href = URL.createObjectURL(new Blob([format === "csv" ? "\ufeff" : "", await response.blob()]));
  element("a", { href, download: `morphlex.${format}` }).click();
  URL.revokeObjectURL(href);
}

function tree(paths) {
  const names = new Set(paths.filter((path) => path.length).map((path) => path[0]));
  const above = (name) => paths.filter((path) => path[0] === name).map((path) => path.slice(1));
  return element("ul", {}, ...[...names].map((name) => element("li", {}, name, tree(above(name)))));
}

async function describe({ target }) {
  const word = target.closest(".word");
  if (!word) return;
  const { start, end, lemma, upos, feats, sense } = word.dataset;
  const { lang } = word.closest("[lang]");
  // Offsets count code points, and JavaScript counts halves of an emoji.
  const letters = [...shownText];
  const text = letters.slice(+start, +end).join("");
  const position = letters.slice(0, +start).join("").length;
  if ($("text").value === shownText) $("text").setSelectionRange(position, position + text.length);
  $("view").querySelector("[aria-current]")?.removeAttribute("aria-current");
  word.setAttribute("aria-current", "true");

  const asked = { lang, text: text.slice(0, 200), lemma: lemma.slice(0, 200), upos };
  const { headword, paradigm, senses } = await (await post("word", asked)).json();
  if (!word.hasAttribute("aria-current")) return;
  const section = (title, nodes) => (nodes.length ? [element("h3", {}, title), ...nodes] : []);
  const reasons = [...word.querySelectorAll(".verdict")].map((verdict) =>
    element("p", {}, element("b", {}, `${verdict.dataset.tagger}: `), verdict.title));
  const meanings = senses.map(({ name, definition, paths }) =>
    element("details", { open: name === sense },
      element("summary", {}, element("b", {}, name), name === sense ? " (here) " : " ", definition), tree(paths)));
  const rows = paradigm.map((form) =>
    element("tr", {}, element("td", { dir: "auto", lang }, form.text), element("td", {}, form.feats.replaceAll("|", " "))));
  $("details").replaceChildren(
    element("button", { onclick: closeDetails, title: "Escape" }, "Close"),
    element("h2", { lang }, element("bdi", {}, text)),
    element("p", {}, element("bdi", {}, headword), ` · ${upos} · characters ${start}–${end}`),
    element("p", {}, feats.replaceAll("|", " ")),
    ...section("Why this tag", reasons),
    ...section("Senses and hypernyms", meanings),
    ...section("Paradigm", rows.length ? [element("table", {}, ...rows)] : []),
  );
  $("details").hidden = false;
  $("details").focus({ preventScroll: true });
}

function closeDetails() {
  $("details").hidden = true;
  $("view").querySelector("[aria-current]")?.focus();
}

async function search() {
  const hits = await (await post("search", { query: $("query").value })).json();
  $("hits").replaceChildren(...hits.map(({ id, snippet }) =>
    element("li", {}, element("b", {}, String(id)),
      element("p", { dir: "auto" }, ...snippet.map(([text, matched]) => (matched ? element("mark", {}, text) : text))))));
  return `${hits.length} hit(s).`;
}

on($("analysis"), "submit", analyse);
on($("search"), "submit", search);
on($("view"), "click", describe);
for (const button of document.querySelectorAll("[data-format]")) on(button, "click", download);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeDetails();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("analysis").requestSubmit();
});

const info = await (await fetch("api/info")).json();
const languages = Object.entries(info.languages);
$("lang").append(...languages.map(([code, { name }]) => new Option(name, code)));
for (const name of new Set(languages.flatMap(([, { taggers }]) => taggers))) {
  const box = element("input", { type: "checkbox", value: name, checked: name === "compact" });
  $("taggers").append(element("label", {}, box, ` ${name}`));
}
$("search").hidden = !info.search;
