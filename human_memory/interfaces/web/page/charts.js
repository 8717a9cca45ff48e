// Small charts, as SVG. Their colours and type come from charts.css.

const percent = (part) => `${Math.round(100 * part)}%`;
const toneOf = (valence) => (valence >= 0 ? "glad" : "low");
const path = (points) =>
  points.map(([x, y], n) => `${n ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");

function chart(label, width, height, ...parts) {
  return svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, parts);
}

const caption = (x, y, words, anchor = "middle") =>
  svg("text", { x, y, "text-anchor": anchor }, words);
const rule = (from, to, look = "") => svg("path", { class: `rule ${look}`, d: path([from, to]) });

/** `rows` are [name, part from 0 to 1, figure, tone]. */
function bars(rows) {
  const bar = (part, tone) => {
    const filled = html("i", { class: tone });
    filled.style.width = percent(part);
    return html("span", { class: "bar" }, filled);
  };
  const cells = ([name, part, figure, tone = "plain"]) => [
    html("span", {}, name),
    bar(part, tone),
    html("b", {}, figure),
  ];
  return html("div", { class: "bars" }, rows.map(cells));
}

function gauge(valence) {
  const at = (value, radius = 100) => [
    140 + radius * Math.sin((value * Math.PI) / 2),
    122 - radius * Math.cos((value * Math.PI) / 2),
  ];
  const arc = (from, to, look) =>
    svg("path", { class: `arc ${look}`, d: `M${at(from)}A100 100 0 0 1 ${at(to)}` });
  const [x, y] = at(valence);
  const figure = (valence > 0 ? "+" : "") + valence.toFixed(2);
  return chart(
    `${say("mood now")} ${figure}`,
    280,
    156,
    arc(-1, 1, "track"),
    arc(Math.min(0, valence), Math.max(0, valence), toneOf(valence)),
    svg("circle", { class: "knob", cx: x, cy: y, r: 9 }),
    svg("text", { class: "figure", x: 140, y: 112, "text-anchor": "middle" }, figure),
    caption(40, 150, say("low")),
    caption(240, 150, say("good")),
  );
}

/** A point for each day with a feeling, and a curve through their running mean. */
function dailyCurve(report, width, onDay) {
  const [first, last] = [report.first, report.last].map(dayNumber);
  const across = (day) => 34 + ((width - 44) * (day - first)) / (last - first);
  const down = (valence) => 92 - 78 * valence;
  const days = report.days.map((day) => ({ ...day, time: dayNumber(day.date) }));
  const blur = Math.max(0.6, (last - first) / 45);
  const curve = Array.from({ length: 161 }, (_, n) => first + ((last - first) * n) / 160).map(
    (time) => {
      const weights = days.map((day) => Math.exp(-(((day.time - time) / blur) ** 2) / 2));
      const total = weights.reduce((sum, each) => sum + each, 0.3); // in silence it returns to zero
      return [
        across(time),
        down(days.reduce((sum, day, n) => sum + day.valence * weights[n], 0) / total),
      ];
    },
  );
  const area = (tone, limit) =>
    svg("path", {
      class: `area ${tone}`,
      d: path([
        [across(first), down(0)],
        ...curve.map(([x, y]) => [x, limit(y, down(0))]),
        [across(last), down(0)],
      ]),
    });
  const point = (day) =>
    svg(
      "circle",
      {
        class: `point ${toneOf(day.valence)}`,
        cx: across(day.time),
        cy: down(day.valence),
        r: 3.5,
        click: () => onDay(day),
      },
      svg("title", {}, `${sayDay(day.time)}  ${day.valence}`),
    );
  return chart(
    say("daily"),
    width,
    200,
    [1, 0, -1].map((level) => [
      rule([34, down(level)], [width - 10, down(level)]),
      caption(24, down(level) + 4, level > 0 ? "+1" : String(level), "end"),
    ]),
    area("glad", Math.min),
    area("low", Math.max),
    svg("path", { class: "curve", d: path(curve) }),
    days.map(point),
    caption(34, 194, sayDay(first), "start"),
    caption(width - 10, 194, sayDay(last), "end"),
  );
}

function feelingPlane(stars) {
  const point = (star) =>
    svg(
      "circle",
      {
        class: `point ${star.tone}`,
        r: radiusOf(star, 1.1) + 1,
        click: () => choose(star),
        // Equal ratings are common, so each point is nudged off the others.
        cx: 150 + 132 * star.valence + 8 * (chance(star.id) - 0.5),
        cy: 196 - 172 * star.arousal + 8 * (chance(star.id, 1) - 0.5),
      },
      svg("title", {}, excerpt(star.content, 120)),
    );
  return chart(
    say("plane"),
    300,
    220,
    rule([150, 6], [150, 214]),
    rule([6, 110], [294, 110]),
    caption(6, 14, say("tense"), "start"),
    caption(294, 14, say("excited"), "end"),
    caption(6, 214, say("low"), "start"),
    caption(294, 214, say("calm"), "end"),
    stars.map(point),
  );
}

function fadingCurve(star) {
  const last = model.horizons.at(-1);
  const at = (days, strength) => [6 + (288 * days) / last, 82 - 74 * strength];
  const points = model.horizons.map((days, n) => at(days, star.strengths[n]));
  const [x, y] = at(state.ahead, strengthOf(star));
  return chart(
    say("fading"),
    300,
    102,
    svg("path", { class: `area ${star.tone}`, d: path([at(0, 0), ...points, at(last, 0)]) }),
    rule(at(0, model.dormant_below), at(last, model.dormant_below), "dashed"),
    svg("path", { class: "curve", d: path(points) }),
    svg("circle", { class: "knob", cx: x, cy: y, r: 4 }),
    caption(294, at(0, model.dormant_below)[1] - 4, say("dormant"), "end"),
    caption(6, 98, say("now"), "start"),
    caption(294, 98, say("in days", last), "end"),
  );
}
