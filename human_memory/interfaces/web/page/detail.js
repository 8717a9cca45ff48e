// One memory in full: its words, factors, fading, relations and history.

const MOST_HAPPENINGS = 30;
const MOST_CHIPS = 8;

/** Choose a star, or with null none. */
async function choose(star) {
  const cameFrom = state.chosen && byId("detail").contains(document.activeElement) && state.chosen;
  byId("tip").hidden = true;
  change({ chosen: star });
  if (!star) {
    if (cameFrom)
      (
        byId(state.view).querySelector(`[name="memory-${cameFrom.id}"]`) ?? byId(state.view)
      ).focus();
    return;
  }
  const stage = STAGES[state.view];
  stage?.reveal(star);
  if (!stage || cameFrom) byId("detail").focus();
  byId("detail").scrollTop = 0;
  await explainChosen();
}

async function explainChosen() {
  const id = state.chosen?.id;
  if (!live || !id || model.explained.has(id)) return;
  model.explained.set(id, await ask("explain", { id }));
  render();
}

function renderDetail() {
  const star = state.chosen;
  byId("detail").hidden = !star;
  if (!star) return;
  const known = model.explained.get(star.id);
  fill(
    byId("detail"),
    button("close", () => choose(null), { class: "close" }),
    hint(dot(star.tone), ` #${star.id} · ${factsOf(star)}`),
    html("p", { class: "quote", dir: "auto" }, known?.content ?? star.content),
    known?.ended.map((words) =>
      html("p", { class: "ended" }, say("no longer", excerpt(words, 200))),
    ),
    html(
      "p",
      { class: "chips" },
      chipsOf(star, known).map((words) => html("span", {}, words)),
    ),
    live && known && actionsFor(known),
    heading(
      "strength",
      `${strengthOf(star).toFixed(2)}${state.ahead ? "" : ` · ${say(star.depth)}`}`,
    ),
    fadingCurve(star),
    hint(star.pinned ? say("never fades") : [say("fading"), known && ` · ${fadingCaption(known)}`]),
    heading("importance", star.importance.toFixed(2)),
    known ? factorsOf(known) : !live && hint(say("unexplained", String(star.id))),
    star.links.length > 0 && [heading("related"), relationsOf(star)],
    known && [heading("history"), historyOf(known)],
  );
}

function heading(term, figure) {
  return html("h2", {}, say(term), figure && html("b", {}, figure));
}

function chipsOf(star, known) {
  const subjects = present([star.home, star.subjects.slice(0, star.particular)])
    .slice(0, MOST_CHIPS)
    .map(title);
  const due = known?.due && `${say("due")} ${sayDay(dayNumber(known.due))}`;
  return [...new Set(present([known?.resolved && say("resolved"), due, subjects]))];
}

function fadingCaption({ half_life: days, stretches }) {
  const causes = Object.entries(stretches).filter(([, times]) => times !== 1);
  return [
    say("half-life", Math.round(days)),
    ...causes.map(([cause, times]) => `${say(cause)} ×${times}`),
  ].join(" · ");
}

function factorsOf({ factors, weights, set_by_hand: byHand }) {
  const row = ([name, weight]) => [
    say(name),
    factors[name] ?? 0,
    `+${((factors[name] ?? 0) * weight).toFixed(2)}`,
  ];
  return [
    byHand.includes("importance") && hint(say("by hand")),
    bars(Object.entries(weights).map(row)),
  ];
}

function relationsOf(star) {
  const rows = star.links.map((link) => memoryRow(otherEnd(link, star), reason(link, star)));
  return html("ul", { class: "memories" }, rows.slice(0, ROWS_AT_ONCE));
}

function historyOf({ history }) {
  const row = ({ at, action, detail }) =>
    html(
      "li",
      {},
      html("time", {}, sayDay(dayNumber(at))),
      html("span", {}, say(action), detail && hint(excerpt(detail, 400))),
    );
  return html("ol", { class: "history" }, history.slice(-MOST_HAPPENINGS).map(row));
}
