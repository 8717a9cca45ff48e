// The manage view of a live page: settings and deleted memories, beside import and export.

let awaitedDrawings = 0;

async function renderManage() {
  const awaiting = (more) => (byId("manage").ariaBusy = (awaitedDrawings += more) > 0);
  awaiting(1);
  const asked = Promise.all([ask("config"), ask("list", { status: "deleted" })]);
  const [settings, bin] = await asked.finally(() => awaiting(-1));
  const groups = grouped(settings, ({ name }) => name.split(".")[0]);
  if (document.activeElement.matches("#manage .fields *")) return; // or the typing would be lost
  const wereOpen = byId("manage").querySelector("details")?.open;
  keepingFocus(() =>
    fill(
      byId("manage"),
      html(
        "div",
        { class: "cards" },
        importCard(),
        exportCard(),
        binCard(bin),
        [...groups].map(([group, each]) => settingsCard(group, each, wereOpen)),
      ),
    ),
  );
}

async function configure(given) {
  await ask("config", given);
  await refresh();
  toast(say("saved"));
}

function settingField({ name, value, default: usual }) {
  const save = async ({ target }) => {
    const typed = target.value;
    try {
      await configure({ name, value: typed });
      value = typed;
    } finally {
      target.value = value; // what is shown is what is in force
      target.parentNode.classList.toggle("altered", String(value) !== String(usual));
    }
  };
  const input =
    name === "language"
      ? html(
          "select",
          { name, change: save },
          options(
            model.languages.map((each) => [each, each]),
            value,
          ),
        )
      : html("input", { name, type: "number", step: "any", value, change: save });
  return html(
    "label",
    { class: value !== usual && "altered" },
    html("span", {}, say(name.split(".").at(-1))),
    input,
  );
}

/** The ranking weights are many and rarely wanted, so they start folded away. */
function settingsCard(group, settings, isOpen) {
  const fields = html("div", { class: "fields" }, settings.map(settingField));
  return card(
    `settings ${group}`,
    group === "weight"
      ? html("details", { open: isOpen }, html("summary", {}, settings.length), fields)
      : fields,
    button("reset", () => configure({ name: group, reset: true })),
  );
}

function binCard({ memories }) {
  const row = ({ id, content }) =>
    html(
      "li",
      {},
      html("span", { dir: "auto" }, excerpt(content, 120)),
      button("restore", () => act("wake", { id }, "undeleted")),
    );
  return card(
    "bin",
    memories.length ? html("ul", { class: "bin" }, memories.map(row)) : hint(say("none")),
  );
}
