// The star map.

const MARGIN = 44; // pixels around the whole sky, for the names at its edge
const SHORTEST_LINE = 9; // pixels; lines shorter than this on average would only blur the stars
const LONGEST_LINE = 5 * STEP;
const PIXELS_PER_LABEL = 52000;
const MOST_CHANGES = 12; // lines of replacement that may cross the whole sky at once

class Sky extends Stage {
  /** The memories have changed, so their places are worked out again. */
  forget() {
    this.room = null;
  }

  project() {
    const isUpright = innerWidth < innerHeight;
    if (!this.room || isUpright !== this.isUpright) {
      const { width, height } = byId("views").parentNode.getBoundingClientRect();
      arrange(width / height);
      Object.assign(this, { room: bounds(model.stars), isUpright });
    }
    const { room } = this;
    const margin = Math.min(MARGIN, this.width / 16, this.height / 10);
    const fitting = Math.min((this.width - 2 * margin) / room.width, (this.height - 2 * margin) / room.height, 2);
    this.scale = fitting * this.zoom;
    for (const star of model.stars) [star.px, star.py] = this.place(star.x, star.y);
  }

  place(x, y) {
    return [
      this.width / 2 + this.panX + (x - this.room.x) * this.scale,
      this.height / 2 + this.panY + (y - this.room.y) * this.scale,
    ];
  }

  /** Fill the view with a star and its neighbours. */
  reveal(star) {
    if (!model.byId.has(star.id)) return;
    const box = bounds(neighbourhood(star, Number(state.degree)));
    const fitting = this.scale / this.zoom;
    const wanted = Math.min((0.6 * this.width) / (box.width || 1), (0.7 * this.height) / (box.height || 1), 2.2);
    this.zoom = Math.max(1, wanted / fitting);
    const pull = this.zoom > 1 ? fitting * this.zoom : 0;
    [this.panX, this.panY] = [(this.room.x - box.x) * pull, (this.room.y - box.y) * pull];
    this.draw();
  }

  paint() {
    this.project();
    const isFocused = model.byId.has(state.chosen?.id);
    const lit = isFocused ? neighbourhood(state.chosen, Number(state.degree)) : new Set(matching());
    const inSight = model.byWeight.filter((star) => this.sees(star.px, star.py, REACH));
    this.shown = inSight.filter((star) => lit.has(star));
    const isSparse = lit.size <= FEW_STARS && lit.size < model.stars.length;
    const size = clamp(this.scale ** 0.6, isSparse ? 0.9 : 0.2, 1.5);
    this.paintNebulae(lit);
    paintDust(this.pen, inSight.filter((star) => !lit.has(star)));
    if (state.lines) this.paintLines(lit, isFocused);
    paintStars(this, size);
    this.paintLabels(lit, size, isSparse, isFocused);
  }

  /** A haze behind each constellation, in the colour of its commonest feeling. */
  paintNebulae(lit) {
    for (const { stars, box } of model.constellations) {
      const felt = [...grouped(stars.filter((star) => star.tone !== "plain"), (star) => star.tone)];
      const [tone] = felt.sort((a, b) => b[1].length - a[1].length)[0] ?? ["low"];
      const light = stars.reduce((sum, star) => sum + lit.has(star) * strengthOf(star), 0) / stars.length;
      const [x, y] = this.place(box.x, box.y);
      const [across, down] = [box.width, box.height].map((side) => (0.62 * side + 2 * STEP) * this.scale);
      for (const [layer, opacity] of [["haze", 0.3], [tone, 0.05]]) {
        this.pen.globalAlpha = opacity * light ** 0.35;
        this.pen.drawImage(NEBULAE[layer], x - across, y - down, 2 * across, 2 * down);
      }
    }
  }

  paintLines(lit, isFocused) {
    const inSight = (star) => this.sees(star.px, star.py);
    const links = model.links.filter(({ from, to }) => lit.has(from) && lit.has(to) && (inSight(from) || inSight(to)));
    const showsChanges = links.filter((link) => link.reason === "replaced").length <= MOST_CHANGES;
    const showsFigures = STEP * this.scale >= SHORTEST_LINE;
    for (const link of links) {
      const isNear = distance(link.from, link.to) < LONGEST_LINE;
      if (isFocused) paintLine(this, link, link.from === state.chosen || link.to === state.chosen ? 0.9 : 0.35);
      else if (link.reason === "replaced" && showsChanges) paintLine(this, link, isNear ? 0.8 : 0.4);
      else if (link.isFigure && isNear && showsFigures) {
        paintLine(this, link, 0.3 + 0.35 * Math.min(strengthOf(link.from), strengthOf(link.to)));
      }
    }
  }

  paintLabels(lit, size, isSparse, isFocused) {
    const labeller = new Labeller(this);
    if (!state.labels) return;
    const isCrowded = this.shown.length > MOST_GLOWS;
    labeller.keepClear(isCrowded ? [] : this.shown, size);
    if (isFocused) labeller.name([state.chosen], size, 1, 44);
    for (const { key, stars, box } of model.constellations) {
      const [[left, top], [right, bottom]] = [this.place(box.left, box.top), this.place(box.right, box.bottom)];
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const spots = [[x, top - 20, 0], [x, bottom + 20, 0], [left - 8, y, -1], [right + 8, y, 1], [x, y, 0], [left, top - 14, 1], [right, bottom + 14, -1]];
      const opacity = stars.some((star) => lit.has(star)) ? 0.95 : 0.3;
      if (opacity > 0.5 || !isSparse) labeller.write(title(key), spots, { font: "title", ink: "text", opacity });
    }
    if (isCrowded) return;
    const most = Math.ceil(((this.width * this.height) / PIXELS_PER_LABEL) * Math.min(this.zoom, 3));
    const others = this.shown.filter((star) => star !== state.chosen);
    const current = others.filter((star) => star.status !== "superseded");
    const leaders = [...grouped(current, (star) => star.home).values()].map(([brightest]) => brightest);
    const named = isSparse ? others : [...new Set([...leaders, ...current])];
    labeller.name(named, size, isSparse ? FEW_STARS : most, isSparse || this.zoom > 1.5 ? 44 : this.width < 600 ? 24 : 34);
    if (isFocused && state.lines) this.paintReasons(labeller);
  }

  paintReasons(labeller) {
    for (const link of state.chosen.links) {
      const { from, to } = link;
      const spots = [0.5, 0.35, 0.65].map((part) => [from.px + (to.px - from.px) * part, from.py + (to.py - from.py) * part, 0]);
      labeller.write(reason(link, state.chosen), spots, { ink: link.reason === "replaced" ? "change" : "line" });
    }
  }
}

const sky = new Sky(byId("sky"));
