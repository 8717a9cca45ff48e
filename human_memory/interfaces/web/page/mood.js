// The mood view, drawn from the engine's mood report.

const MOST_FEELINGS = 400; // points on the plane; the newest
const DAYS_BEHIND = 4; // the latest days with a feeling, whose strongest memories are quoted
const MOST_EMOTIONS = 8;
const EVEN_MOOD = 0.15; // nearer zero than this, the gauge's caption takes no side

function renderMood() {
  const { report, chinese } = model.moods.find(({ span }) => span === state.span);
  const quoted = (id, note) => {
    const star = model.byId.get(id);
    const words = report.memories.find((memory) => memory.id === id)?.content;
    return star
      ? memoryRow(star, note)
      : words && html("li", {}, html("p", {}, excerpt(words, 200)));
  };
  const rows = (items) =>
    items.some(Boolean) ? html("ul", { class: "memories" }, items) : hint(say("none"));
  const first = dayNumber(report.first);
  const felt = model.stars.filter((star) => star.own && star.time >= first).slice(-MOST_FEELINGS);
  const openDay = async (day) => choose((await starsOf(day.ids.slice(0, 1)))[0] ?? null);
  const width = clamp(byId("mood").clientWidth - 60, 300, 720);
  fill(
    byId("mood"),
    html(
      "div",
      { class: "cards" },
      report.distress.length > 0 && card("distress", rows(report.distress.map((id) => quoted(id)))),
      card("mood now", gauge(report.present), moodCaption(model.moods[0].report)),
      card("daily", spanButtons(), dailyCurve(report, width, openDay)),
      card("plane", feelingPlane(felt)),
      card("mix", emotionMix(report.emotions, chinese)),
      card("depths", depthBars()),
      card(
        "behind",
        rows(
          report.days
            .slice(-DAYS_BEHIND)
            .reverse()
            .map((day) => quoted(day.ids[0])),
        ),
      ),
      card(
        "afterglows",
        rows(report.afterglows.map((glow) => quoted(glow.id, say("days left", glow.days_left)))),
      ),
      card(
        "grudges",
        rows(
          report.grudges.map((grudge) =>
            quoted(grudge.id, say("grudge days", say(grudge.state), grudge.days)),
          ),
        ),
      ),
    ),
  );
}

function moodCaption({ present: valence, trend, low_streak: streak }) {
  const verdict = Math.abs(valence) < EVEN_MOOD ? "even" : valence > 0 ? "good" : "low";
  return html(
    "p",
    { class: "verdict" },
    html("b", {}, say(verdict)),
    " · ",
    streak > 1 ? say("streak", streak) : say(trend),
  );
}

function spanButtons() {
  const choice = ({ span }) =>
    html(
      "button",
      {
        name: `span-${span}`,
        "aria-pressed": String(span === state.span),
        click: () => change({ span }),
      },
      say("in days", span),
    );
  return html("div", { class: "spans" }, model.moods.map(choice));
}

function emotionMix(emotions, chinese) {
  if (!emotions.length) return hint(say("none"));
  return bars(
    emotions
      .slice(0, MOST_EMOTIONS)
      .map(({ name, share, ids }) => [
        state.language === "zh" ? chinese[name] : name[0].toUpperCase() + name.slice(1),
        share / (emotions[0].share || 1),
        percent(share),
        model.byId.get(ids[0])?.tone,
      ]),
  );
}

function depthBars() {
  const byDepth = grouped(model.stars, (star) => star.depth);
  const counts = model.depths.map((depth) => byDepth.get(depth)?.length ?? 0);
  const rows = model.depths.map((depth, n) => [
    say(depth),
    counts[n] / Math.max(1, ...counts),
    counts[n].toLocaleString(locale()),
  ]);
  return [bars(rows), model.total > model.stars.length && hint(say("of drawn"))];
}
