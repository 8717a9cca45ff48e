// The list of memories, with each hit's reasons, and the digest.

/** One line about a memory: when, what sort, and anything unusual in its state. */
function factsOf(star) {
  const states = [
    star.speaker,
    star.pinned && say("pinned"),
    star.status !== "active" && say(star.status),
  ];
  const sinking = sinksSoon(star) && say("dormant in", Math.ceil(star.dormant_in));
  return present([sayDay(star.time), say(star.kind), states, sinking]).join(" · ");
}

function memoryRow(star, note) {
  const row = html(
    "button",
    {
      class: "memory",
      name: `memory-${star.id}`,
      "aria-current": star === state.chosen && "true",
      click: () => choose(star),
    },
    dot(star.tone),
    html("span", { class: `words ${star.status}`, dir: "auto" }, excerpt(star.content, 240)),
    html("small", {}, factsOf(star)),
    note && html("small", { class: "why" }, note),
  );
  row.firstChild.style.opacity = 0.25 + 0.75 * strengthOf(star);
  return html("li", {}, row);
}

/** With the slider moved, what falls dormant first comes first. */
function renderList() {
  const stars = matching();
  if (state.ahead && !state.hits) {
    const when = (star) => (sinksSoon(star) ? star.dormant_in : Number.MAX_VALUE);
    stars.sort((a, b) => when(a) - when(b));
  }
  const rows = stars
    .slice(0, state.rows)
    .map((star) => memoryRow(star, state.hits?.get(star).join("; ")));
  const more = () => change({ rows: state.rows + ROWS_AT_ONCE });
  fill(
    byId("list"),
    html(
      "div",
      { class: "column" },
      rows.length ? html("ul", { class: "memories" }, rows) : hint(say("nothing")),
      stars.length > rows.length &&
        html("button", { name: "more", click: more }, say("more", stars.length - rows.length)),
    ),
  );
}

function renderDigest() {
  const text = model.digest ? html("pre", {}, model.digest) : hint(say("none"));
  fill(byId("digest"), html("div", { class: "column" }, card("digest title", text)));
}
