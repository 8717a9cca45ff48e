// What the page knows, what the reader has chosen, and which stars follow from both.

const { live, formats, snapshot: firstSnapshot } = JSON.parse(byId("data").textContent);
const address = new URLSearchParams(location.search);

const ROWS_AT_ONCE = 60;

const state = {
  view: "sky",
  language: "en",
  query: "",
  hits: null, // while searching, a Map from each star found to its reasons, best first
  kind: "",
  status: "",
  home: "",
  lanes: "home",
  degree: "2",
  labels: true,
  lines: true,
  ahead: 0, // days, on the forgetting slider
  span: 90, // days, in the mood view
  rows: ROWS_AT_ONCE, // in the list
  chosen: null, // a star
};

const model = {};

function adopt(star) {
  return Object.assign(star, { time: dayNumber(star.day), links: [] });
}

function load(snapshot) {
  const { sky } = snapshot;
  Object.assign(model, snapshot, sky);
  model.byId = new Map(sky.stars.map((star) => [star.id, adopt(star)]));
  model.explained = new Map(snapshot.explanations.map((each) => [each.id, each]));
  for (const link of sky.links) {
    link.from = model.byId.get(link.source);
    link.to = model.byId.get(link.target);
    link.from.links.push(link);
    link.to.links.push(link);
  }
  model.constellations = [
    ...grouped(
      sky.stars.filter((star) => star.home),
      (star) => star.home,
    ),
  ]
    .map(([key, stars]) => ({ key, stars }))
    .sort((a, b) => b.stars.length - a.stars.length);
  model.byWeight = [...sky.stars].sort((a, b) => weight(b) - weight(a));
  if (!model.constellations.some(({ key }) => key === state.home)) state.home = "";
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

const weight = (star) => star.pinned + star.importance + star.strengths[0] / 3;
const title = (key) => model.subjects[key][state.language];
const otherEnd = (link, star) => (link.from === star ? link.to : link.from);
const sinksSoon = (star) => star.dormant_in !== null && star.dormant_in < state.ahead;

/** Why a line is there, as read from one of its ends. */
function reason(link, star = link.from) {
  const term = `link ${link.reason}`;
  if (link.subject) return say(term, title(link.subject));
  return say(star === link.to && `${term} back` in WORDS ? `${term} back` : term);
}

/** On the slider's day, between the two nearest figures that the engine gave. */
function strengthOf(star) {
  const { horizons } = model;
  const next = Math.max(
    1,
    horizons.findIndex((days) => days >= state.ahead),
  );
  const part = (state.ahead - horizons[next - 1]) / (horizons[next] - horizons[next - 1]);
  return star.strengths[next - 1] * (1 - part) + star.strengths[next] * part;
}

function passesFilters(star) {
  return (
    (!state.kind || star.kind === state.kind) &&
    (!state.home || star.home === state.home) &&
    (!state.status || (state.status === "pinned" ? star.pinned : star.status === state.status))
  );
}

/** The stars that the search and the filters leave: best first, or else newest first. */
function matching() {
  return (state.hits ? [...state.hits.keys()] : [...model.stars].reverse()).filter(passesFilters);
}

const fold = (words) => words.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** A file cannot ask the engine, so it matches words, and subjects in either language. */
function searchFile(query) {
  const terms = fold(query).split(/\s+/).filter(Boolean);
  const keys = Object.keys(model.subjects);
  const isNamed = (key, term) =>
    [model.subjects[key].en, model.subjects[key].zh].map(fold).includes(term);
  const meant = terms.map((term) => keys.filter((key) => isNamed(key, term)));
  const hits = new Map();
  for (const star of model.byWeight) {
    star.folded ??= fold(star.content);
    const why = terms.map((term, n) => {
      if (star.folded.includes(term)) return say("why words", term);
      const key = meant[n].find((each) => star.subjects.includes(each));
      return key && say("why subject", title(key));
    });
    if (why.every(Boolean)) hits.set(star, why);
  }
  return hits;
}
