// Wire up the controls and draw the first view.

const TYPING_MILLISECONDS = 150; // a pause this long starts a search

function listen(id, event, listener) {
  byId(id).addEventListener(event, listener);
}

function searchAfresh() {
  state.chosen = null;
  if (!FILTERED_VIEWS.includes(state.view)) state.view = "list";
  return search();
}

function listenToSearch() {
  let timer;
  listen("search", "input", () => {
    clearTimeout(timer);
    timer = setTimeout(searchAfresh, TYPING_MILLISECONDS);
  });
  listen(
    "search",
    "keydown",
    (event) => event.key === "Enter" && !event.isComposing && show("list"),
  );
}

function listenToFilters() {
  for (const name of ["kind", "status", "home", "lanes"]) {
    listen(name, "change", ({ target }) => {
      state[name] = target.value;
      searchAfresh();
    });
  }
  listen("degree", "change", ({ target }) => {
    state.degree = target.value;
    choose(state.chosen);
  });
  for (const name of ["labels", "lines"])
    listen(name, "click", () => change({ [name]: !state[name] }));
  listen("ahead", "input", ({ target }) => change({ ahead: target.valueAsNumber }));
}

function listenToButtons() {
  listen("zoom-in", "click", () => STAGES[state.view].zoomBy(ZOOM_STEP));
  listen("zoom-out", "click", () => STAGES[state.view].zoomBy(1 / ZOOM_STEP));
  listen("zoom-fit", "click", () => STAGES[state.view].fit());
  listen("add", "click", () => openEditor());
  listen("language", "click", () => {
    state.language = state.language === "zh" ? "en" : "zh";
    search();
  });
  addEventListener("keydown", (event) => {
    if (byId("editor").open || event.target.matches("input:not([type=range]), select")) return;
    if (event.key === "Escape" && state.chosen) choose(null);
    if (event.key === "/") {
      event.preventDefault();
      byId("search").focus();
    }
  });
}

load(firstSnapshot);
listenToSearch();
listenToFilters();
listenToButtons();
// An assistant may have remembered more while the page was out of sight.
document.addEventListener("visibilitychange", () => live && !document.hidden && refresh());
byId("add").hidden = !live;
change({
  view: VIEWS.find((view) => address.get(view) === "1") ?? "sky",
  language: (address.get("lang") || model.language || navigator.language).startsWith("zh")
    ? "zh"
    : "en",
});
