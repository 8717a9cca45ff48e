// Uploading a file to import, and downloading an export.

const ENCODINGS = ["utf-8", "gb18030", "big5", "utf-16", "cp1252"];
const DATE_ORDERS = ["", "day-first", "month-first"];
const POLL_MILLISECONDS = 300;
// These outlive the cards, which are drawn again after every change.
const importMeter = html("progress", { hidden: true });
const importReport = html("pre", { id: "import-report", role: "status" });

const importChoices = { all: false, encoding: ENCODINGS[0], dates: "", me: "" };

/** What makes a control one of the `importChoices`. */
function choosing(name) {
  const input = ({ target }) => {
    importChoices[name] = target.type === "checkbox" ? target.checked : target.value;
  };
  return { name, input };
}

function importMenu(name, pairs) {
  const attributes = { ...choosing(name), "aria-label": say(name) };
  return html("select", attributes, options(pairs, importChoices[name]));
}

function importCard() {
  const { all, me } = importChoices;
  const everything = html("input", { ...choosing("all"), type: "checkbox", checked: all });
  const encodings = ENCODINGS.map((each) => [each, each]);
  const orders = DATE_ORDERS.map((each) => [each, say(each || "dates as shown")]);
  const ownName = { ...choosing("me"), value: me, placeholder: say("me"), "aria-label": say("me") };
  const chosen = ({ target }) => target.files[0] && upload(target.files[0]);
  const picker = html("input", { type: "file", name: "file", hidden: true, change: chosen });
  return card(
    "import",
    hint(say("import hint")),
    html("label", { class: "check" }, everything, say("import all")),
    html(
      "p",
      { class: "actions" },
      importMenu("encoding", encodings),
      importMenu("dates", orders),
      html("input", ownName),
      picker,
      button("choose file", () => picker.click(), { disabled: !importMeter.hidden }),
    ),
    importMeter,
    importReport,
  );
}

async function upload(file) {
  const job = crypto.getRandomValues(new Uint32Array(2)).join("");
  importMeter.hidden = false;
  fill(importReport, say("uploading"));
  render();
  const poll = setInterval(async () => {
    const { progress } = await (await post(`progress?job=${job}`)).json();
    if (progress !== null && !importMeter.hidden) fill(importReport, progress || say("importing"));
  }, POLL_MILLISECONDS);
  try {
    const response = await post(
      `upload?${new URLSearchParams({ ...importChoices, name: file.name, job })}`,
      file,
      "application/octet-stream",
    );
    fill(importReport, (await response.json()).report);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(importReport, error.message);
  } finally {
    clearInterval(poll);
    importMeter.hidden = true;
  }
  await refresh();
}

function exportCard() {
  const format = html(
    "select",
    { name: "format", "aria-label": say("format") },
    options(formats.map((each) => [each, each])),
  );
  return card(
    "export",
    hint(say("export hint")),
    html(
      "p",
      { class: "actions" },
      format,
      button("download", () => download(format.value)),
    ),
  );
}

async function download(format) {
  const response = await post(`download?${new URLSearchParams({ format })}`);
  const [, name] = response.headers.get("Content-Disposition").match(/filename="(.*)"/);
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TOAST_MILLISECONDS);
}
