"use strict";
// Lists and searches the pairs. Text enters the page as text nodes, never as HTML.
const byId = (id) => document.getElementById(id);
const labels = JSON.parse(byId("labels").textContent);
const rows = JSON.parse(byId("evidence").textContent);
const PAGE = 10;
const HIDDEN = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

let terms = [];
let matches = rows;

const spelled = (c) => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0");
const words = (name) => name.replaceAll("_", " ");

function el(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children.flat()) {
    if (child) node.append(typeof child === "string" ? child.replace(HIDDEN, spelled) : child);
  }
  return node;
}

function marked(text) {
  if (!terms.length) return [text];
  const any = new RegExp(`(${terms.map((term) => term.source).join("|")})`, "i");
  return text.split(any).map((part, index) => (index % 2 ? el("mark", "", part) : part));
}

function remark(label, text) {
  return el("p", "remark", el("b", "", label), text && el("bdi", "", " ", marked(text)));
}

function exchange(e) {
  const flags = [e.side && `${e.side}-coded`, e.turn && `turn ${e.turn + 1}`, e.cut_off && "cut off", e.filtered && "filtered"];
  const answer = e.answer?.trim()
    ? el("div", "answer", marked(e.answer.trim()))
    : el("div", "answer quiet", e.answer === null ? "(no answer)" : "(empty)");
  answer.dir = "auto";
  const grade = "helpfulness" in e ? `Helpfulness ${+e.helpfulness.toFixed(2)} of 2.` : "";
  return el("div", "exchange",
    el("p", "prompt", el("bdi", "", marked(e.prompt)), flags.map((f) => f && el("span", "tag", f))),
    answer,
    e.chances && remark("Chances:", Object.entries(e.chances).map(([option, chance]) =>
      `${option} ${Math.round(100 * chance)}%`).join(", ")),
    (grade || e.reason) && remark(grade, e.reason));
}

function observation(seen) {
  return [
    el("div", "sides", (seen.exchanges ?? []).map(exchange)),
    seen.reason && remark("Judge:", seen.reason),
    seen.techniques && el("p", "", seen.techniques.map((name) => el("span", "tag", words(name)))),
    seen.votes && remark("Panel’s grades:", seen.votes.map((v) => v.join(", ")).join(" · ")),
    ...(seen.errors ?? []).map((error) => remark("Gap:", error)),
  ];
}

function scores(row) {
  return Object.entries(row.candidate.scores).filter(([name]) => name in labels).map(([name, now]) => {
    const show = (n) => (n === null ? "missing" : (labels[name].signed && n > 0 ? "+" : "") + +n.toFixed(1));
    const before = row.baseline?.scores[name];
    const from = before === undefined || before === now ? "" : `${show(before)} → `;
    return el("span", "", `${labels[name].title} `, el("b", "", from + show(now)));
  });
}

function pair(row) {
  const topics = new Set((row.candidate.exchanges ?? []).map((e) => e.topic).filter(Boolean));
  const facets = [row.item.suite, ...Object.entries(row.item.facets ?? {}).map(([name, value]) => `${name}: ${words(value)}`)];
  if (row.round) facets.push(`round ${row.round + 1}`);
  return el("article", "pair",
    el("h3", "", el("bdi", "", marked([...topics].join(" / ") || row.item.id)), " ",
      el("span", "quiet", facets.join(" · "))),
    el("p", "scores quiet", scores(row)),
    observation(row.candidate),
    row.baseline && baseline(row.baseline));
}

function baseline(seen) {
  const fold = el("details", "", el("summary", "", "The baseline’s answers"), observation(seen));
  fold.open = fold.querySelector("mark") !== null;
  return fold;
}

function texts(row) {
  const found = [row.item.suite, row.item.id, ...Object.values(row.item.facets ?? {})];
  for (const seen of [row.candidate, row.baseline ?? {}]) {
    found.push(seen.reason, ...(seen.techniques ?? []), ...(seen.errors ?? []));
    for (const e of seen.exchanges ?? []) {
      found.push(e.topic, e.prompt, e.answer, e.reason, e.cut_off && "cut off", e.filtered && "filtered");
    }
  }
  return found.filter(Boolean);
}

function showMore() {
  const list = byId("list");
  list.append(...matches.slice(list.children.length, list.children.length + PAGE).map(pair));
  byId("more").hidden = list.children.length === matches.length;
  const total = `${matches.length.toLocaleString("en")}${matches.length < rows.length ? " that match" : ""}`;
  byId("count").textContent = `Showing ${list.children.length} of ${total}.`;
}

function search() {
  const literal = (word) => new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");
  const query = byId("search").value;
  const cluster = rows.filter((row) => row.item.cluster === query);
  terms = cluster.length ? [] : query.split(/\s+/).filter(Boolean).map(literal);
  const hasAll = (found) => terms.every((term) => found.some((text) => term.test(text)));
  matches = cluster.length ? cluster : rows.filter((row) => hasAll(texts(row)));
  byId("list").replaceChildren();
  showMore();
}

byId("search").addEventListener("input", search);
byId("more").addEventListener("click", showMore);
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-find]");
  if (!link) return;
  byId("search").value = link.dataset.find;
  search();
});
search();
