// The river: dates across, a lane for each topic or kind, and changed facts joined up.

const AXIS_HEIGHT = 34;
const THINNEST_LANE = 30;
const TICK_GAP = 84; // the least pixels between two dates
const FEWEST_DAYS = 14;
const MOST_JOINED = 24; // changed facts; more at once are a tangle

class River extends Stage {
  /** [{name, stars}]. Topics that do not fit share the last lane. */
  lanes() {
    if (state.lanes === "kind") {
      const kinds = grouped(model.stars, (star) => star.kind);
      return model.kinds
        .filter((kind) => kinds.has(kind))
        .map((kind) => ({ name: say(kind), stars: kinds.get(kind) }));
    }
    const most = Math.max(1, Math.floor((this.height - AXIS_HEIGHT) / THINNEST_LANE) - 1);
    const named = model.constellations
      .filter(({ key }) => !state.home || key === state.home)
      .slice(0, most);
    const keys = new Set(named.map(({ key }) => key));
    const rest = model.stars.filter((star) => !keys.has(star.home));
    const lanes = named.map(({ key, stars }) => ({ name: title(key), stars }));
    return rest.length ? [...lanes, { name: say("others"), stars: rest }] : lanes;
  }

  project(lanes) {
    const { left, right } = bounds(model.stars.map((star) => ({ x: star.time, y: 0 })));
    const last = Math.max(right, dayNumber(model.today)) + 1;
    const days = Math.max(FEWEST_DAYS, last - left);
    this.gutter = this.width < NARROW ? 78 : 124;
    this.perDay = ((this.width - this.gutter - 72) / days) * this.zoom;
    this.origin =
      this.width / 2 +
      this.panX +
      (this.gutter + 14 - this.width / 2) * this.zoom -
      (last - days) * this.perDay;
    this.laneHeight = (this.height - AXIS_HEIGHT) / lanes.length;
    lanes.forEach((lane, n) => {
      lane.y = AXIS_HEIGHT + (n + 0.5) * this.laneHeight;
      for (const star of lane.stars) {
        star.px = this.across(star.time + 0.1 + 0.8 * chance(star.id));
        star.py =
          lane.y + this.laneHeight * (0.36 * (chance(star.id, 1) - 0.5) - 0.2 * star.valence);
      }
    });
  }

  across(day) {
    return this.origin + day * this.perDay;
  }

  paint() {
    const lanes = this.lanes();
    this.project(lanes);
    const lit = new Set(matching());
    const inSight = model.byWeight.filter((star) => star.px > this.gutter && star.px < this.width);
    this.shown = inSight.filter((star) => lit.has(star));
    const size = clamp(
      Math.sqrt((this.width * this.height) / (this.shown.length + 1)) / 60,
      0.25,
      1,
    );
    const labeller = new Labeller(this);
    lanes.forEach((lane) => this.paintLane(lane, labeller));
    this.paintDates(labeller);
    paintDust(
      this.pen,
      inSight.filter((star) => !lit.has(star)),
    );
    const changes = this.changes();
    if (state.lines)
      changes.forEach((link) => paintLine(this, link, 0.7, Math.min(0.45 * this.laneHeight, 30)));
    paintStars(this, size);
    if (!state.labels || this.shown.length > MOST_GLOWS) return;
    labeller.left = this.gutter;
    labeller.keepClear(this.shown, size);
    const changed = changes.slice(-MOST_CHANGES).flatMap((link) => [link.from, link.to]);
    const named = new Set([
      ...this.shown.filter((star) => star === state.chosen),
      ...changed,
      ...this.shown,
    ]);
    labeller.name(
      [...named],
      size,
      Math.ceil((1.5 * this.width * this.height) / PIXELS_PER_LABEL),
      30,
    );
  }

  /** The latest in view, and the chosen star's own. Zooming or filtering brings out the rest. */
  changes() {
    const shown = new Set(this.shown);
    const isJoined = (link) =>
      link.reason === "replaced" && shown.has(link.from) && shown.has(link.to);
    const latest = model.links
      .filter(isJoined)
      .sort((a, b) => a.to.time - b.to.time)
      .slice(-MOST_JOINED);
    return [...new Set([...latest, ...(state.chosen?.links.filter(isJoined) ?? [])])];
  }

  /** A stream that swells where more was said. */
  paintLane(lane, labeller) {
    const { pen, gutter } = this;
    const [pitch, spread] = [8, 8]; // pixels between samples, and samples that one memory swells
    const flow = new Array(Math.ceil((this.width - gutter) / pitch) + 1).fill(0);
    for (const star of lane.stars) {
      const at = (star.px - gutter) / pitch;
      for (
        let n = Math.max(0, Math.ceil(at - spread));
        n < Math.min(flow.length, at + spread);
        n++
      ) {
        flow[n] += star.importance * (1 + Math.cos(((n - at) / spread) * Math.PI));
      }
    }
    const fullest = Math.max(3, ...flow);
    const half = (n) => 0.6 + (0.46 * Math.min(this.laneHeight, 120) * flow[n]) / fullest;
    pen.beginPath();
    flow.forEach((_, n) => pen.lineTo(gutter + n * pitch, lane.y - half(n)));
    flow.forEach((_, n) =>
      pen.lineTo(gutter + (flow.length - 1 - n) * pitch, lane.y + half(flow.length - 1 - n)),
    );
    Object.assign(pen, { globalAlpha: 0.13, fillStyle: COLOURS.low });
    pen.fill();
    const isWide = gutter > 100 && this.laneHeight > 22;
    labeller.write(
      excerpt(lane.name, isWide ? 13 : 10),
      [
        [gutter - 6, lane.y, -1],
        [0, lane.y, 1],
      ],
      { font: isWide ? "title" : "note", ink: "text" },
    );
  }

  /** [day, words] for the days, months or years in view, whichever there is room for. */
  ticks() {
    const [first, last] = [this.gutter, this.width].map((x) =>
      Math.ceil((x - this.origin) / this.perDay),
    );
    const least = TICK_GAP / this.perDay;
    const ticks = [];
    if (least <= FEWEST_DAYS) {
      const step = Math.ceil(least);
      for (let day = Math.ceil(first / step) * step; day < last; day += step)
        ticks.push([day, { month: "short", day: "numeric" }]);
      return ticks;
    }
    const step = [1, 2, 3, 6].find((months) => months * 31 >= least) ?? 12 * Math.ceil(least / 365);
    const dayOf = (month) => Date.UTC(2000, month) / DAY;
    for (
      let month = Math.floor((first - dayOf(0)) / 30.5 / step - 1) * step;
      dayOf(month) < last;
      month += step
    ) {
      const parts = {
        year: month % 12 ? undefined : "numeric",
        month: step < 12 ? "short" : undefined,
      };
      if (dayOf(month) >= first) ticks.push([dayOf(month), parts]);
    }
    return ticks;
  }

  paintDates(labeller) {
    for (const [day, parts] of this.ticks()) {
      Object.assign(this.pen, { globalAlpha: 0.1, fillStyle: COLOURS.line });
      this.pen.fillRect(this.across(day), AXIS_HEIGHT - 4, 1, this.height);
      labeller.write(sayDay(day, parts), [[this.across(day), AXIS_HEIGHT / 2, 0]]);
    }
  }
}

const river = new River(byId("river"));
