// Requests to the server, which only a live page makes.

const MOST_HITS = 50;
const AUTHORIZATION = address.has("token")
  ? { Authorization: `Bearer ${address.get("token")}` }
  : {};

/** Something that the reader should be told, as against a fault in the page. */
class Refusal extends Error {}

async function post(path, body, type = "application/json") {
  const request = { method: "POST", body, headers: { ...AUTHORIZATION, "Content-Type": type } };
  const response = await fetch(path, request).catch(() => {
    throw new Refusal(say("unreachable"));
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({ error: say("unreachable") })); // a proxy's page
  throw new Refusal(error);
}

/** Run one operation of the table. */
async function ask(operation, given = {}) {
  return (await post(`api/${operation}`, JSON.stringify(given))).json();
}

/** The stars of these ids, fetching any that are not drawn. */
async function starsOf(ids) {
  const missing = ids.filter((id) => !model.byId.has(id));
  const fetched = live && missing.length ? (await ask("stars", { ids: missing })).map(adopt) : [];
  return ids.map((id) => model.byId.get(id) ?? fetched.find((star) => star.id === id));
}

/** The recall that an assistant gets, except that looking strengthens nothing. */
async function searchStore(query) {
  const hits = await ask("recall", {
    query,
    top_k: MOST_HITS,
    touch: false,
    kind: state.kind || null,
  });
  const stars = await starsOf(hits.map((hit) => hit.id));
  return new Map(hits.map((hit, n) => [stars[n], hit.why]).filter(([star]) => star));
}

let refreshes = 0;

/** Draw the store as it now is. Of several answers on their way, only the last is used. */
async function refresh(id) {
  const turn = ++refreshes;
  document.body.ariaBusy = true;
  const snapshot = await ask("snapshot").finally(() => {
    if (turn === refreshes) document.body.ariaBusy = false;
  });
  if (turn !== refreshes) return;
  load(snapshot);
  sky.forget();
  const chosenId = id ?? state.chosen?.id;
  const [star] = chosenId ? await starsOf([chosenId]) : [];
  state.chosen = star && star.status !== "deleted" ? star : null;
  await search();
}

addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  toast(event.reason.message);
});
