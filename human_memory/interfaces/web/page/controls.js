// The frame around the views: tabs, filters, the slider, and drawing whatever is in view.

const STAGES = { sky, river };
const SHEETS = { mood: renderMood, list: renderList, digest: renderDigest, manage: renderManage };
const VIEWS = ["sky", "river", "mood", "list", "digest", ...(live ? ["manage"] : [])];
const FILTERED_VIEWS = ["sky", "river", "list"];

function change(changes) {
  Object.assign(state, changes);
  render();
}

/** Drawing replaces controls, and a keyboard's place among them must survive that. */
function keepingFocus(draw) {
  const before = document.activeElement;
  const region = before?.parentElement?.closest("[id]");
  draw();
  if (!before || before.isConnected || !region) return;
  const same = before.name && region.querySelector(`[name="${CSS.escape(before.name)}"]`);
  (same || region).focus({ preventScroll: true });
}

function render() {
  keepingFocus(() => {
    renderFrame();
    renderFilters();
    renderFooter();
    renderEmpty();
    renderDetail();
    STAGES[state.view]?.draw();
    SHEETS[state.view]?.();
  });
}

function renderFrame() {
  document.documentElement.lang = locale();
  const each = (attribute, apply) =>
    document
      .querySelectorAll(`[data-${attribute}]`)
      .forEach((node) => apply(node, node.dataset[attribute]));
  each("words", (node, term) => fill(node, say(term)));
  each("label", (node, term) => node.setAttribute("aria-label", say(term)));
  each("views", (node, views) => (node.hidden = !views.split(" ").includes(state.view)));
  byId("search").placeholder = say("search short");
  const tab = (view) =>
    html(
      "button",
      { name: view, "aria-current": view === state.view && "page", click: () => show(view) },
      say(view === "mood" ? "mood view" : view),
    );
  fill(byId("tabs"), VIEWS.map(tab));
}

function show(view) {
  byId("tip").hidden = true;
  change({ view, chosen: null });
}

function renderFilters() {
  const named = (terms) => terms.map((term) => [term, say(term)]);
  const choices = {
    kind: [["", say("any kind")], ...named(model.kinds)],
    status: [["", say("any status")], ...named(["active", "pinned", "dormant", "superseded"])],
    home: [
      ["", say("any home")],
      ...model.constellations.map(({ key }) => [key, excerpt(title(key), 24)]),
    ],
    lanes: ["home", "kind"].map((by) => [by, say(`by ${by}`)]),
    degree: ["1", "2"].map((degree) => [degree, say(`degree ${degree}`)]),
  };
  for (const [name, each] of Object.entries(choices)) fill(byId(name), options(each, state[name]));
  for (const name of ["labels", "lines"]) byId(name).setAttribute("aria-pressed", state[name]);
  byId("degree").hidden ||= !state.chosen;
  byId("filters").hidden = !FILTERED_VIEWS.includes(state.view) || !model.total;
  fill(byId("summary"), summary());
}

function summary() {
  const { total, stars, constellations } = model;
  const found = matching();
  if (state.hits || found.length < stars.length) {
    const undrawn = found.filter((star) => !model.byId.has(star.id)).length;
    const searched = live && state.hits ? total : stars.length;
    const aside = undrawn > 0 && state.view !== "list" ? ` · ${say("undrawn", undrawn)}` : "";
    return say("matching", found.length, searched) + aside;
  }
  if (total > stars.length)
    return `${say("selection", stars.length, total)} ${say(live ? "search all" : "serve for all")}`;
  return say("counted", total, constellations.length, sayDay(dayNumber(model.today)));
}

function renderFooter() {
  const mark = (sign, term) => html("span", {}, html("i", { class: "sign" }, sign), say(term));
  fill(
    byId("legend"),
    TONES.map((tone) => html("span", {}, html("i", { class: `dot ${tone}` }), say(tone))),
    mark("✦", "pinned"),
    mark("○", "superseded"),
    html("span", { class: "aside" }, say("key")),
  );
  const active = model.stars.filter((star) => star.status === "active");
  fill(byId("ahead-label"), state.ahead ? say("ahead", state.ahead) : say("today"));
  fill(
    byId("forecast"),
    state.ahead
      ? say("forecast", active.filter(sinksSoon).length, active.length)
      : say("forecast hint"),
  );
  byId("ahead").max = model.horizons.at(-1);
  document.querySelector("footer").hidden ||= !model.total;
}

function renderEmpty() {
  byId("empty").hidden = model.total > 0 || state.view === "manage";
  fill(
    byId("empty"),
    html("h2", {}, say("empty title")),
    html("p", {}, say(live ? "empty live" : "empty file")),
    live
      ? button("add", () => openEditor(), { class: "primary" })
      : html("pre", {}, say("empty commands")),
    hint(say("empty demo")),
  );
}

/** Answers may come back out of order, so only the one to the latest query is kept. */
async function search() {
  const query = (state.query = byId("search").value.trim());
  const hits = !query ? null : live ? await searchStore(query) : searchFile(query);
  if (query !== state.query) return;
  change({ hits, rows: ROWS_AT_ONCE });
  await explainChosen();
}
