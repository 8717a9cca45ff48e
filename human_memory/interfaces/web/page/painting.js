// How stars, lines and labels look, on the star map and the river alike.

const pageStyle = getComputedStyle(document.documentElement);
const colour = (name) => pageStyle.getPropertyValue(`--${name}`).trim();
const TONES = ["glad", "low", "tense", "plain"];
const COLOURS = Object.fromEntries(
  [...TONES, "text", "soft", "line", "change", "haze"].map((name) => [name, colour(name)]),
);
const FONTS = {
  title: `500 16px ${colour("serif")}`,
  note: `12px ${colour("sans")}`,
  small: `11px ${colour("sans")}`,
};
const MOST_GLOWS = 1200; // more stars than this are painted as plain points, which is far quicker

/** A soft disc of one colour. Stamping it is much cheaper than a gradient for each star. */
function glow(tone, stops) {
  const canvas = html("canvas", { width: 128, height: 128 });
  const pen = canvas.getContext("2d");
  const gradient = pen.createRadialGradient(64, 64, 0, 64, 64, 64);
  for (const [at, opacity] of stops) gradient.addColorStop(at, COLOURS[tone] + opacity);
  pen.fillStyle = gradient;
  pen.fillRect(0, 0, 128, 128);
  return canvas;
}

const glows = (stops) =>
  Object.fromEntries([...TONES, "haze"].map((tone) => [tone, glow(tone, stops)]));
const HALOS = glows([
  [0, "ff"],
  [0.18, "88"],
  [0.4, "26"],
  [0.7, "08"],
  [1, "00"],
]);
const NEBULAE = glows([
  [0, "ff"],
  [0.35, "99"],
  [0.7, "22"],
  [1, "00"],
]);

const RAYS = 3.6; // times a pinned star's radius
const radiusOf = (star, size) => size * (1.7 + 4.4 * star.importance ** 2.2);

function disc(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** The four rays of a fixed star. */
function rays(pen, x, y, length) {
  pen.beginPath();
  pen.moveTo(x - length, y);
  for (const [dx, dy] of [
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
  ])
    pen.quadraticCurveTo(x, y, x + dx * length, y + dy * length);
  pen.fill();
}

function paintStar(pen, star, size, glowing) {
  const { px: x, py: y } = star;
  const [radius, strength] = [radiusOf(star, size), strengthOf(star)];
  pen.fillStyle = pen.strokeStyle = COLOURS[star.tone];
  pen.globalAlpha = 0.4 + 0.6 * strength;
  if (star.status === "superseded") {
    disc(pen, x, y, radius);
    return pen.stroke();
  }
  if (radius < 1) {
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  } else {
    disc(pen, x, y, radius);
    pen.fill();
  }
  if (star.pinned) rays(pen, x, y, Math.max(7, radius * RAYS));
  if (!glowing) return;
  pen.globalAlpha = 0.1 + 0.9 * strength;
  pen.drawImage(HALOS[star.tone], x - radius * 5.5, y - radius * 5.5, radius * 11, radius * 11);
  pen.fillStyle = "#fff";
  pen.globalAlpha = 0.75 * strength;
  disc(pen, x, y, radius * 0.5);
  pen.fill();
}

function paintStars(stage, size) {
  const { pen, shown } = stage;
  for (const star of shown) paintStar(pen, star, size, shown.length <= MOST_GLOWS);
  if (shown.includes(state.chosen)) {
    Object.assign(pen, { globalAlpha: 0.9, strokeStyle: COLOURS.text });
    disc(pen, state.chosen.px, state.chosen.py, radiusOf(state.chosen, size) + 7);
    pen.stroke();
  }
}

/** What a search, a filter or a chosen star leaves out stays as dust, to keep one's bearings. */
function paintDust(pen, stars) {
  Object.assign(pen, { globalAlpha: 0.22, fillStyle: COLOURS.soft });
  for (const star of stars) pen.fillRect(star.px - 0.8, star.py - 0.8, 1.6, 1.6);
}

/** `rise` bows it upwards by so many pixels. */
function paintLine(stage, link, opacity, rise = 0) {
  const { pen } = stage;
  const isChange = link.reason === "replaced";
  pen.globalAlpha = opacity;
  pen.strokeStyle = isChange ? COLOURS.change : COLOURS.line;
  pen.setLineDash(isChange ? [5, 4] : link.subject ? [] : [1.5, 4]);
  pen.beginPath();
  const { from, to } = link;
  const steps = rise ? 16 : 1;
  const course = Array.from({ length: steps + 1 }, (_, n) => n / steps).map((part) => ({
    x: from.px + (to.px - from.px) * part,
    y: from.py + (to.py - from.py) * part - 4 * rise * part * (1 - part),
  }));
  for (const { x, y } of course) pen.lineTo(x, y);
  pen.stroke();
  pen.setLineDash([]);
  stage.strokes.push({ link, course });
}

/** Words that are too long for a label read better cut at a pause than in the middle. */
function firstClause(words, room) {
  if (excerpt(words, room) === words) return words;
  return words.match(/^.{4,60}?(?=[，。！；]|[,.!;] )/u)?.[0] ?? words;
}

/** Writes labels so that none covers another, or a star that has been kept clear. */
class Labeller {
  constructor(stage, left = 0) {
    Object.assign(this, { stage, left, stars: [], zones: [] });
    this.written = stage.labels = [];
    const zoom = byId("zoom"); // its buttons lie over the canvas
    this.buttons = {
      x: zoom.offsetLeft,
      y: zoom.offsetTop,
      width: zoom.offsetWidth,
      height: zoom.offsetHeight,
    };
  }

  keepClear(stars, size) {
    this.stars = stars.map((star) => {
      const radius = radiusOf(star, size) + 1;
      return { x: star.px - radius, y: star.py - radius, width: 2 * radius, height: 2 * radius };
    });
  }

  /** `home` is the one constellation that the box may lie over. */
  isFree(box, home) {
    const { width, height } = this.stage;
    const hits = (other) =>
      box.x < other.x + other.width &&
      other.x < box.x + box.width &&
      box.y < other.y + other.height &&
      other.y < box.y + box.height;
    const isInside =
      box.x >= this.left &&
      box.y >= 0 &&
      box.x + box.width <= width &&
      box.y + box.height <= height;
    const trespasses = this.zones.some((zone) => zone.key !== home && hits(zone));
    return (
      isInside &&
      !trespasses &&
      !hits(this.buttons) &&
      !this.written.some(hits) &&
      !this.stars.some(hits)
    );
  }

  /** At the first free one of `spots`: [x, y, side], where side is -1 (left of x), 0 or 1. */
  write(words, spots, { font = "note", ink = "soft", opacity = 1, home } = {}) {
    const { pen } = this.stage;
    pen.font = FONTS[font];
    const [width, height] = [pen.measureText(words).width + 8, font === "title" ? 24 : 17];
    const box = spots
      .map(([x, y, side]) => ({
        x: x + ((side - 1) * width) / 2,
        y: y - height / 2,
        width,
        height,
        words,
      }))
      .find((each) => this.isFree(each, home));
    if (!box) return false;
    this.written.push(box);
    // Lines and haze are rubbed out round the letters, which keeps them legible on any ground.
    Object.assign(pen, { globalAlpha: 0.85, globalCompositeOperation: "destination-out" });
    Object.assign(pen, { textBaseline: "middle", lineWidth: 5, lineJoin: "round" });
    pen.strokeText(words, box.x + 4, box.y + height / 2);
    Object.assign(pen, {
      globalAlpha: opacity,
      globalCompositeOperation: "source-over",
      fillStyle: COLOURS[ink],
    });
    pen.fillText(words, box.x + 4, box.y + height / 2);
    pen.lineWidth = 1;
    return true;
  }

  /** Name up to `most` of these stars, each beside itself. */
  name(stars, size, most, room) {
    for (const star of stars.slice(0, 6 * most)) {
      const [x, y, gap] = [
        star.px,
        star.py,
        radiusOf(star, size) * (star.pinned ? RAYS - 1 : 1) + (star === state.chosen ? 9 : 4),
      ];
      const outwards = x < this.stage.width / 2 ? -1 : 1;
      const beside = [
        [x + outwards * gap, y, outwards],
        [x - outwards * gap, y, -outwards],
      ];
      const spots = [...beside, [x, y + gap + 9, 0], [x, y - gap - 9, 0]];
      for (const side of [outwards, -outwards])
        spots.push([x, y + gap + 9, side], [x, y - gap - 9, side]);
      if (star === state.chosen) spots.unshift(spots[2]);
      const look = {
        ink: star === state.chosen ? "text" : "soft",
        home: star.home,
        opacity: 0.7 + 0.3 * strengthOf(star),
      };
      if (this.write(excerpt(firstClause(star.content, room), room), spots, look) && --most <= 0)
        return;
    }
  }
}
