// Adding and changing memories on a live page. Each change offers the operation that undoes it.

/** Run an operation, draw the result, and offer `undo`: [operation, arguments]. */
async function act(operation, given, message, undo) {
  await ask(operation, given);
  await announce(given.id, say(message), undo);
}

async function announce(id, message, undo) {
  await refresh(id);
  toast(message, undo && button("undo", () => act(...undo, "undone")));
}

function actionsFor(memory) {
  const { id, pinned, status } = memory;
  const action = (term, ...rest) => button(term, () => act(...rest));
  const isSunk = status !== "active" || memory.resolved || memory.ended.length > 0;
  const canResolve = !memory.resolved && (memory.due || ["grudge", "goal"].includes(memory.kind));
  const unsleep = pinned ? ["pin", { id }] : ["wake", { id }];
  return html(
    "p",
    { class: "actions" },
    button("edit", () => openEditor(memory)),
    action(
      pinned ? "unpin" : "pin",
      "pin",
      { id, pinned: !pinned },
      pinned ? "unpinned" : "pinned",
      ["pin", { id, pinned }],
    ),
    // Waking also undoes a replacement or a resolution, so it undoes these only where there is neither.
    status === "active" && action("sleep", "sleep", { id }, "put to sleep", !isSunk && unsleep),
    isSunk && action("wake", "wake", { id }, "woken"),
    canResolve && action("resolve", "resolve", { id }, "resolved", !isSunk && ["wake", { id }]),
    action("delete", "delete", { id }, "deleted", ["wake", { id }]),
  );
}

/** The editor's fields, as text. A new memory has none filled. */
function fieldsOf(memory) {
  return {
    content: memory?.content ?? "",
    kind: memory?.kind ?? "",
    importance: String(memory?.importance ?? ""),
    due: memory?.due?.slice(0, 10) ?? "",
    tags: memory?.tags.join(", ") ?? "",
  };
}

function openEditor(memory) {
  const before = fieldsOf(memory);
  const field = (name, tag, attributes, ...children) =>
    html("label", { class: name }, say(name), html(tag, { name, ...attributes }, children));
  const kinds = present([!memory, ...model.kinds]).map((kind) =>
    kind === true ? ["", say("automatic")] : [kind, say(kind)],
  );
  const form = html(
    "form",
    { submit: (event) => submitEditor(event, memory, opened) },
    html("h2", {}, say(memory ? "edit" : "add")),
    field("content", "textarea", { rows: 4, required: true, dir: "auto" }, before.content),
    field("kind", "select", {}, options(kinds, before.kind)),
    field("importance", "input", {
      type: "number",
      min: 0,
      max: 1,
      step: "any",
      value: before.importance,
      required: Boolean(memory),
      placeholder: say("automatic"),
    }),
    field("due", "input", { type: "date", value: before.due, required: Boolean(before.due) }),
    field("tags", "input", { value: before.tags }),
    html("p", { class: "ended", role: "alert" }),
    html(
      "p",
      { class: "actions" },
      button("cancel", () => byId("editor").close()),
      html("button", { name: "save", class: "primary" }, say("save")),
    ),
  );
  const opened = new FormData(form); // as the browser holds them, with its own line endings
  fill(byId("editor"), form);
  byId("editor").showModal();
}

/** Only changed fields are sent, so the rest stay with the rules. A refusal keeps the typing. */
async function submitEditor(event, memory, opened) {
  event.preventDefault();
  const form = event.target;
  const changed = Object.fromEntries(
    [...new FormData(form)].filter(([name, value]) => value !== opened.get(name)),
  );
  if (!Object.keys(changed).length) return byId("editor").close();
  form.elements.save.disabled = true;
  try {
    await (memory ? saveChanges(memory, changed) : saveNew(changed));
    byId("editor").close();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    fill(form.querySelector("[role=alert]"), error.message);
    form.elements.save.disabled = false;
  }
}

async function saveNew(fields) {
  const { id, action, masked, notes } = await ask("remember", fields);
  const message = present([
    say(action),
    masked.length > 0 && say("masked", masked.join(", ")),
    notes,
  ]).join(" · ");
  await announce(id, message, action === "created" && ["delete", { id }]);
}

async function saveChanges(memory, changed) {
  const earlier = Object.fromEntries(Object.keys(changed).map((name) => [name, memory[name]]));
  const canUndo = Object.values(earlier).every((value) => value !== null);
  await act(
    "update",
    { ...changed, id: memory.id },
    "updated",
    canUndo && ["update", { ...earlier, id: memory.id }],
  );
}
