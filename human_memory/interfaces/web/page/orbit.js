// A chosen star draws its neighbours into rings around it, where every line can be read.

const GATHERING_MILLISECONDS = 450;
const INNER_RING = 0.55; // of the outer one's radius
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** A Map from each star within `degree` lines to its place on a disc of radius 1, and its link. */
function orbitOf(centre, degree) {
  const places = new Map([[centre, { x: 0, y: 0 }]]);
  const reach = (star) => {
    const fresh = star.links.filter((link) => !places.has(otherEnd(link, star)));
    for (const link of fresh) places.set(otherEnd(link, star), { link });
    return fresh.map((link) => otherEnd(link, star));
  };
  const inner = reach(centre);
  const outer = inner.map((star) => (degree > 1 ? reach(star) : []));
  const shares = outer.map((stars) => 1.5 + stars.length); // of the full turn
  const unit = (2 * Math.PI) / shares.reduce((sum, share) => sum + share, 0);
  const put = (star, angle, radius) =>
    Object.assign(places.get(star), { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) });
  let start = 0.5 - (shares[0] * unit) / 2; // off the vertical, so that few stars stand level
  inner.forEach((star, n) => {
    const middle = start + (shares[n] * unit) / 2;
    put(star, middle, degree > 1 ? INNER_RING : 0.85);
    outer[n].forEach((far, m) =>
      put(far, middle + (m - (outer[n].length - 1) / 2) * Math.min(unit, 0.6), 1),
    );
    start += shares[n] * unit;
  });
  return places;
}

/** How far along, from 0 to 1, a gathering is that began at this time. */
function gathered(since) {
  const part = prefersStillness.matches
    ? 1
    : clamp((performance.now() - since) / GATHERING_MILLISECONDS, 0, 1);
  return 1 - (1 - part) ** 3;
}
