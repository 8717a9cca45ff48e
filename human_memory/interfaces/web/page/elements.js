// Building the document. Text only ever enters it as a text node or an attribute's value.

const byId = (id) => document.getElementById(id);
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function dress(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...present(children));
  return node;
}

/** An attribute whose value is a function is a listener; a false or null child is left out. */
function html(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function fill(node, ...children) {
  node.replaceChildren(...present(children));
}

function button(term, click, attributes = {}) {
  return html("button", { type: "button", name: term, click, ...attributes }, say(term));
}

/** `choices` are [value, label] pairs. */
function options(choices, chosen) {
  return choices.map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
}

function card(term, ...children) {
  return html("article", { class: "card", "data-card": term }, html("h2", {}, say(term)), children);
}

function hint(...children) {
  return html("p", { class: "hint" }, children);
}

function dot(tone) {
  return html("i", { class: `dot ${tone}`, role: "img", "aria-label": say(tone) });
}

/** The start of some words, on one line. A Chinese character takes the room of two letters. */
function excerpt(words, room) {
  let shown = "";
  for (const character of words.slice(0, 4 * room).replace(/\s+/g, " ")) {
    room -= character > "\u2e7f" ? 2 : 1;
    if (room < 0) return shown.replace(/(?<=.{12}) \S{0,9}$/, "").replace(/[ ,，.。]$/, "") + "…";
    shown += character;
  }
  return shown;
}

const TOAST_MILLISECONDS = 12000; // time enough to read it and reach Undo by keyboard
let toastTimer;

function toast(message, ...buttons) {
  fill(byId("toast"), html("span", {}, message), buttons);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), TOAST_MILLISECONDS);
}
