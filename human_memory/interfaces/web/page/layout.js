// Where each star stands. The same memories always give the same sky.

const STEP = 30; // the usual length of a line, in the sky's own units
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const FEW_STARS = 60; // up to this many, a constellation is grown as a figure; beyond, as a cloud

/** A number from 0 to 1 that depends only on its arguments. */
function chance(seed, salt = 0) {
  const wave = Math.sin(seed * 12.9898 + salt * 78.233) * 43758.5453;
  return wave - Math.floor(wave);
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const isInner = (link) => link.from.home && link.from.home === link.to.home;

function distanceToLine(point, a, b) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = clamp(
    ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy || 1),
    0,
    1,
  );
  return distance(point, { x: a.x + along * dx, y: a.y + along * dy });
}

function crosses(a, b, c, d) {
  const side = (p, q, r) => (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
  return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

/** [star, the star it hangs from] along a constellation's own lines, which become its figure. */
function walk(stars) {
  const order = [];
  const seen = new Set();
  const waiting = stars.map((star) => [star, null]).reverse();
  while (waiting.length) {
    const [star, link] = waiting.pop();
    if (seen.has(star)) continue;
    seen.add(star);
    if (link) link.isFigure = true;
    order.push([star, link && otherEnd(link, star)]);
    const inner = star.links.filter(isInner);
    // The last is taken first, so a changed fact stands beside its replacement.
    const onward = [
      ...inner.filter((next) => next.subject),
      ...inner.filter((next) => next.reason === "replaced"),
    ];
    for (const next of onward) waiting.push([otherEnd(next, star), next]);
  }
  return order;
}

/** Each star takes the spot beside its parent that is clear of the rest and near the middle. */
function growFigure(order) {
  const placed = [];
  const lines = [];
  for (const [star, parent] of order) {
    const anchor = parent ?? placed.at(-1) ?? { x: 0, y: 0 };
    let best = { cost: Infinity };
    for (let attempt = 0; attempt < 48; attempt++) {
      const angle = (chance(star.id) + attempt * 0.618) * 2 * Math.PI;
      const reach = STEP * (0.85 + 0.6 * chance(star.id, 1) + Math.floor(attempt / 16) * 0.6);
      const spot = { x: anchor.x + reach * Math.cos(angle), y: anchor.y + reach * Math.sin(angle) };
      let cost =
        reach + 0.3 * Math.hypot(0.7 * spot.x, spot.y) + 0.6 * STEP * chance(star.id, attempt);
      for (const other of placed) {
        cost += 8 * Math.max(0, STEP - distance(spot, other));
        if (other !== anchor)
          cost += 8 * Math.max(0, STEP / 2 - distanceToLine(other, anchor, spot));
      }
      for (const [a, b] of lines) {
        cost +=
          4 * STEP * crosses(a, b, anchor, spot) +
          8 * Math.max(0, STEP / 2 - distanceToLine(spot, a, b));
      }
      if (cost < best.cost) best = { ...spot, cost };
    }
    Object.assign(star, { x: best.x, y: best.y });
    placed.push(star);
    if (parent) lines.push([parent, star]);
  }
}

/** A spiral galaxy, filled so that stars joined by a line mostly stand near each other. */
function growCloud(order) {
  const [turn, flatness] = [6 * chance(order[0][0].id), 0.62 + 0.3 * chance(order[0][0].id, 1)];
  const spots = order.map(([star], n) => {
    const out = Math.sqrt((n + 0.5) / order.length);
    const radius = 0.9 * STEP * Math.sqrt(order.length) * out ** 1.6;
    const even = n * GOLDEN_ANGLE + 0.2 * chance(star.id, 1);
    const angle = even + 0.42 * Math.sin(2 * even - 8 * out) + turn; // drawn towards two arms
    const [x, y] = [radius * Math.cos(angle), flatness * radius * Math.sin(angle)];
    return {
      x: x + STEP * chance(star.id, 2),
      y: y + 0.25 * Math.sin(turn) * x + STEP * chance(star.id, 3),
    };
  });
  alongCurve(spots).forEach((spot, n) => Object.assign(order[n][0], spot));
}

/** The spots, halved again and again, so that neighbours in the list are neighbours in the sky. */
function alongCurve(spots, axis = "x") {
  if (spots.length < 2) return spots;
  spots.sort((a, b) => a[axis] - b[axis]);
  const [half, across] = [spots.length >> 1, axis === "x" ? "y" : "x"];
  return [
    ...alongCurve(spots.slice(0, half), across),
    ...alongCurve(spots.slice(half), across).reverse(),
  ];
}

function bounds(points) {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { x, y } of points) {
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  return { ...box, width, height, x: box.left + width / 2, y: box.top + height / 2 };
}

/** Move a group to the first free place on a spiral shaped like the window. */
function settle(group, settled, shape, gap, turn) {
  const box = bounds(group.stars);
  const [width, height] = [box.width + gap, box.height + gap];
  const isApart = (spot, other) =>
    Math.abs((2 * (spot.x - other.x)) / (width + other.width)) ** 3 +
      Math.abs((2 * (spot.y - other.y)) / (height + other.height)) ** 3 >
    1;
  for (let n = 0; ; n++) {
    const [radius, angle] = [0.22 * gap * Math.sqrt(n), n * GOLDEN_ANGLE + turn];
    const squared =
      radius / (Math.abs(Math.cos(angle)) ** 4 + Math.abs(Math.sin(angle)) ** 4) ** 0.25;
    const spot = { x: squared * Math.cos(angle) * shape, y: (squared * Math.sin(angle)) / shape };
    if (!settled.every((other) => isApart(spot, other))) continue;
    for (const star of group.stars)
      Object.assign(star, { x: star.x + spot.x - box.x, y: star.y + spot.y - box.y });
    group.box = bounds(group.stars);
    return settled.push({ ...spot, width, height });
  }
}

/** Stars of no constellation are scattered through the gaps. */
function scatter(stars, settled, room) {
  for (const star of stars) {
    for (let attempt = 0; attempt < 40; attempt++) {
      const spread = 1 + attempt / 150;
      star.x = room.x + (chance(star.id, 2 * attempt) - 0.5) * room.width * spread;
      star.y = room.y + (chance(star.id, 2 * attempt + 1) - 0.5) * room.height * spread;
      const isClear = (other) =>
        Math.hypot((star.x - other.x) / other.width, (star.y - other.y) / other.height) > 0.5;
      if (settled.every(isClear)) break;
    }
    if (stars.length <= FEW_STARS)
      settled.push({ x: star.x, y: star.y, width: 7 * STEP, height: 2 * STEP });
  }
}

/** Give every star its x and y, for a window this many times wider than high. */
function arrange(aspect) {
  const shape = Math.sqrt(clamp(aspect, 0.5, 2.6));
  const gap = STEP * (2.1 + Math.sqrt(model.stars.length) / 22);
  const settled = [];
  model.constellations.forEach((group, n) => {
    (group.stars.length <= FEW_STARS ? growFigure : growCloud)(walk(group.stars));
    settle(group, settled, shape, gap, n);
  });
  const alone = model.stars.filter((star) => !star.home);
  const side = STEP * (3 + 2 * Math.sqrt(alone.length));
  const corners = [-0.5, 0.5].map((half) => ({ x: half * side * shape, y: (half * side) / shape }));
  scatter(alone, settled, bounds([...corners, ...model.stars.filter((star) => star.home)]));
}
