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
    const fitting = Math.min(
      (this.width - 2 * margin) / room.width,
      (this.height - 2 * margin) / room.height,
      2,
    );
    this.scale = fitting * this.zoom;
    for (const star of model.stars) [star.px, star.py] = this.place(star.x, star.y);
  }

  place(x, y) {
    return [
      this.width / 2 + this.panX + (x - this.room.x) * this.scale,
      this.height / 2 + this.panY + (y - this.room.y) * this.scale,
    ];
  }

  /** Gather a star's neighbours round it, remembering the view that the reader left. */
  reveal(star) {
    if (!model.byId.has(star.id)) return;
    this.left ??= { zoom: this.zoom, panX: this.panX, panY: this.panY };
    this.gatheringSince = performance.now();
    this.fit();
  }

  comeBack() {
    Object.assign(this, this.left, { left: null });
  }

  paint() {
    const isFocused = model.byId.has(state.chosen?.id);
    if (!isFocused) this.comeBack();
    this.project();
    if (isFocused) this.paintOrbit();
    else this.paintAll();
  }

  paintAll() {
    const lit = new Set(matching());
    const inSight = model.byWeight.filter((star) => this.sees(star.px, star.py, REACH));
    this.shown = inSight.filter((star) => lit.has(star));
    const isSparse = lit.size <= FEW_STARS && lit.size < model.stars.length;
    const size = clamp(this.scale ** 0.7, isSparse ? 0.9 : 0.16, 1.4);
    paintDust(
      this.pen,
      inSight.filter((star) => !lit.has(star)),
    );
    if (state.lines) this.paintLines(lit);
    paintStars(this, size);
    this.paintLabels(lit, size, isSparse);
    this.paintNebulae(lit);
  }

  paintOrbit() {
    const places = orbitOf(state.chosen, Number(state.degree));
    const [part, size] = [
      gathered(this.gatheringSince ?? -Infinity),
      this.width < NARROW ? 1 : 1.4,
    ];
    paintDust(
      this.pen,
      model.stars.filter((star) => !places.has(star)),
    );
    for (const [star, { x, y }] of places) {
      star.px += part * (this.width / 2 + this.panX + x * 0.34 * this.width * this.zoom - star.px);
      star.py +=
        part * (this.height / 2 + this.panY + y * 0.42 * this.height * this.zoom - star.py);
    }
    this.shown = [...places.keys()];
    const links = state.lines ? present([...places.values()].map(({ link }) => link)) : [];
    for (const link of links)
      paintLine(this, link, state.chosen.links.includes(link) ? 0.85 : 0.35);
    paintStars(this, size);
    const labeller = new Labeller(this);
    if (part < 1) return this.drawSoon();
    if (!state.labels) return;
    labeller.keepClear(this.shown, size);
    labeller.name(this.shown, size, FEW_STARS, this.width < NARROW ? 22 : 42);
    for (const link of links.slice(0, FEW_STARS)) {
      const { from, to } = link;
      const spots = [0.5, 0.35, 0.65].map((along) => [
        from.px + (to.px - from.px) * along,
        from.py + (to.py - from.py) * along,
        0,
      ]);
      labeller.write(reason(link, state.chosen), spots, {
        font: "small",
        ink: link.reason === "replaced" ? "change" : "line",
      });
    }
  }

  /** A haze behind each constellation, in the colour of its commonest feeling. */
  paintNebulae(lit) {
    this.pen.globalCompositeOperation = "destination-over";
    for (const { stars, box } of model.constellations) {
      const felt = [
        ...grouped(
          stars.filter((star) => star.tone !== "plain"),
          (star) => star.tone,
        ),
      ];
      const [tone] = felt.sort((a, b) => b[1].length - a[1].length)[0] ?? ["low"];
      const light =
        stars.reduce((sum, star) => sum + lit.has(star) * strengthOf(star), 0) / stars.length;
      const [x, y] = this.place(box.x, box.y);
      const [across, down] = [box.width, box.height].map(
        (side) => (0.62 * side + 2 * STEP) * this.scale,
      );
      for (const [layer, opacity] of [
        [tone, 0.075],
        ["haze", 0.4],
      ]) {
        this.pen.globalAlpha = opacity * light ** 0.35;
        this.pen.drawImage(NEBULAE[layer], x - across, y - down, 2 * across, 2 * down);
      }
    }
  }

  paintLines(lit) {
    const inSight = (star) => this.sees(star.px, star.py);
    const links = model.links.filter(
      ({ from, to }) => lit.has(from) && lit.has(to) && (inSight(from) || inSight(to)),
    );
    const showsChanges = links.filter((link) => link.reason === "replaced").length <= MOST_CHANGES;
    const showsFigures = STEP * this.scale >= SHORTEST_LINE;
    for (const link of links) {
      const isNear = distance(link.from, link.to) < LONGEST_LINE;
      if (link.reason === "replaced" && showsChanges) paintLine(this, link, isNear ? 0.8 : 0.4);
      else if (link.isFigure && isNear && showsFigures) {
        paintLine(this, link, 0.3 + 0.35 * Math.min(strengthOf(link.from), strengthOf(link.to)));
      }
    }
  }

  paintLabels(lit, size, isSparse) {
    const labeller = new Labeller(this);
    if (!state.labels) return;
    const isCrowded = this.shown.length > MOST_GLOWS;
    const zones = [];
    labeller.keepClear(isCrowded ? [] : this.shown, size);
    for (const { key, stars, box } of model.constellations) {
      const [[left, top], [right, bottom]] = [
        this.place(box.left, box.top),
        this.place(box.right, box.bottom),
      ];
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const spots = [
        [x, top - 20, 0],
        [x, bottom + 20, 0],
        [left - 8, y, -1],
        [right + 8, y, 1],
        [x, y, 0],
        [left, top - 14, 1],
        [right, bottom + 14, -1],
      ];
      zones.push({ key, x: left, y: top, width: right - left, height: bottom - top });
      const opacity = stars.some((star) => lit.has(star)) ? 0.95 : 0.3;
      if (opacity > 0.5 || !isSparse)
        labeller.write(title(key), spots, { font: "title", ink: "text", opacity });
    }
    if (isCrowded) return;
    if (!isSparse) labeller.zones = zones;
    const most = Math.ceil(
      ((this.width * this.height) / PIXELS_PER_LABEL) * Math.min(this.zoom, 3),
    );
    const current = this.shown.filter((star) => star.status !== "superseded");
    const leaders = [...grouped(current, (star) => star.home).values()].map(
      ([brightest]) => brightest,
    );
    const named = isSparse ? this.shown : [...new Set([...leaders, ...current])];
    labeller.name(
      named,
      size,
      isSparse ? FEW_STARS : most,
      isSparse || this.zoom > 1.5 ? 44 : this.width < NARROW ? 24 : 34,
    );
  }
}

const sky = new Sky(byId("sky"));
