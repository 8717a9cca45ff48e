// A canvas that can be dragged, zoomed and pointed at, by mouse, touch or keyboard.

const CLICK_SLOP = 5; // pixels that a press may move and still be a click
const REACH = 16; // pixels within which a star is hit
const NARROW = 600; // pixels: a phone
const KEY_PAN = 70;
const ZOOM_STEP = 1.4;

/** A subclass gives `paint`, which sets `px` and `py` on each of `shown`, and lists `strokes`. */
class Stage {
  constructor(canvas) {
    Object.assign(this, { canvas, pen: canvas.getContext("2d"), shown: [], strokes: [] });
    Object.assign(this, { zoom: 1, panX: 0, panY: 0, fingers: new Map(), moved: 0 });
    canvas.addEventListener("pointerdown", (event) => this.press(event));
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.release(event));
    canvas.addEventListener("pointercancel", (event) => this.fingers.delete(event.pointerId));
    canvas.addEventListener("pointerleave", () => this.hover(null));
    canvas.addEventListener("keydown", (event) => this.key(event));
    canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  draw() {
    const { canvas, pen } = this;
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    if (!this.width || !this.height) return;
    [canvas.width, canvas.height] = [this.width * devicePixelRatio, this.height * devicePixelRatio];
    pen.scale(devicePixelRatio, devicePixelRatio);
    [this.shown, this.strokes] = [[], []];
    if (model.stars.length) this.paint();
  }

  drawSoon() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.draw());
  }

  panBy(x, y) {
    this.panX += x;
    this.panY += y;
    this.drawSoon();
  }

  /** What is under the point stays there. */
  zoomBy(times, at = { x: this.width / 2, y: this.height / 2 }) {
    const ratio = clamp(this.zoom * times, 0.6, 400) / this.zoom;
    this.zoom *= ratio;
    const [x, y] = [at.x - this.width / 2 - this.panX, at.y - this.height / 2 - this.panY];
    this.panBy(x * (1 - ratio), y * (1 - ratio));
  }

  fit() {
    Object.assign(this, { zoom: 1, panX: 0, panY: 0 });
    this.drawSoon();
  }

  sees(x, y, margin = 0) {
    return x > -margin && x < this.width + margin && y > -margin && y < this.height + margin;
  }

  /** Bring a star into view, if it is drawn and out of sight. */
  reveal(star) {
    if (model.byId.has(star.id) && !this.sees(star.px, star.py, -REACH)) {
      this.panBy(this.width / 2 - star.px, this.height / 2 - star.py);
    }
  }

  wheel(event) {
    event.preventDefault();
    this.zoomBy(Math.exp(-clamp(event.deltaY, -120, 120) / 400), pointOf(event));
  }

  press(event) {
    this.canvas.setPointerCapture(event.pointerId);
    this.moved = this.fingers.size ? Infinity : 0;
    this.fingers.set(event.pointerId, pointOf(event));
  }

  move(event) {
    const [before, now] = [this.fingers.get(event.pointerId), pointOf(event)];
    if (!before) return this.hover(now);
    const other = [...this.fingers.values()].find((finger) => finger !== before);
    this.fingers.set(event.pointerId, now);
    this.moved += distance(before, now);
    this.hover(null);
    if (other) this.zoomBy(distance(now, other) / (distance(before, other) || 1), other);
    else this.panBy(now.x - before.x, now.y - before.y);
  }

  release(event) {
    if (this.fingers.delete(event.pointerId) && this.moved < CLICK_SLOP)
      choose(this.starAt(pointOf(event)));
  }

  key(event) {
    const step = (by) => {
      const stars = matching();
      const from = stars.indexOf(state.chosen);
      choose(stars.at((from < 0 ? Math.min(by, 0) : from + by) % stars.length) ?? null);
    };
    const action = {
      ArrowLeft: () => this.panBy(KEY_PAN, 0),
      ArrowRight: () => this.panBy(-KEY_PAN, 0),
      ArrowUp: () => this.panBy(0, KEY_PAN),
      ArrowDown: () => this.panBy(0, -KEY_PAN),
      "+": () => this.zoomBy(ZOOM_STEP),
      "=": () => this.zoomBy(ZOOM_STEP),
      "-": () => this.zoomBy(1 / ZOOM_STEP),
      0: () => this.fit(),
      n: () => step(1),
      p: () => step(-1),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  starAt(point) {
    let [nearest, least] = [null, REACH];
    for (const star of this.shown) {
      const apart = distance(point, onScreen(star));
      if (apart < least) [nearest, least] = [star, apart];
    }
    return nearest;
  }

  /** Say what the star or the line under the pointer is. */
  hover(point) {
    const tip = byId("tip");
    const star = point && this.starAt(point);
    const isUnder = ({ course }) =>
      course.some((bend, n) => n && distanceToLine(point, course[n - 1], bend) < REACH / 3);
    const link = point && !star && this.strokes.find(isUnder)?.link;
    this.canvas.classList.toggle("pointing", Boolean(star));
    tip.hidden = !star && !link;
    if (tip.hidden) return;
    const ends = star ? [star] : [link.from, link.to];
    const words = ends.map((end) => html("p", {}, excerpt(end.content, 160)));
    fill(tip, hint(star ? factsOf(star) : reason(link)), words);
    tip.style.left = `${clamp(point.x + REACH, 0, this.width - tip.offsetWidth)}px`;
    const below = point.y + REACH + tip.offsetHeight < this.height;
    tip.style.top = `${below ? point.y + REACH : point.y - REACH - tip.offsetHeight}px`;
  }
}

const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
const onScreen = (star) => ({ x: star.px, y: star.py });
