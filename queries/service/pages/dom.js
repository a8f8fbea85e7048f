// Building elements. Strings always become text nodes, so users' text is never read as markup.

export function h(tag, attributes, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes ?? {})) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key === "style") Object.assign(element.style, value);
    else if (value != null && value !== false) element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child != null && child !== false) element.append(child);
  return element;
}

export function queryString(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value != null && value !== "");
  return given.length ? `?${new URLSearchParams(given)}` : "";
}

export const address = (page, parameters = {}) => `#/${page}${queryString(parameters)}`;

export const link = (page, parameters, ...children) => h("a", { href: address(page, parameters) }, children);

export const conceptLink = ({ concept_id, name }) => link("concept", { id: concept_id }, name ?? concept_id);

export function go(page, parameters) {
  const target = address(page, parameters);
  if (location.hash === target) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = target;
}

// Changes the address to share, without showing the page anew.
export const remember = (page, parameters) => history.replaceState(null, "", address(page, parameters));

export const problem = (error) => h("p.problem", { role: "alert" }, error.message);

// A placeholder that fills itself once `load` has its content.
export function later(load) {
  const box = h("div", { "aria-busy": "true" }, h("p.waiting", null, "Loading…"));
  load()
    .then((content) => fill(box, content), (error) => fill(box, problem(error)))
    .finally(() => box.removeAttribute("aria-busy"));
  return box;
}

export const number = (value) => value.toLocaleString("en");

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

export const card = (title, ...children) => h("section.card", null, title && h("h2", null, title), children);

export const field = (label, control) => h("label", null, h("span", null, label), control);

export const select = (name, options, chosen) =>
  h("select", { name }, options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)));

// `submit` gets the fields by name. Ctrl+Enter submits from a text area.
export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.currentTarget)));
  };
  const onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
  };
  return h("form", { onsubmit, onkeydown }, children);
}

export function table(columns, rows) {
  const kinds = columns.map((_, at) => (rows.some((row) => typeof row[at] === "number") ? ".number" : ""));
  const head = h("tr", null, columns.map((column, at) => h(`th${kinds[at]}`, { scope: "col" }, column)));
  const body = rows.map((row) => h("tr", null, row.map((cell, at) => h(`td${kinds[at]}`, null, cell))));
  return h("div.scrolling", { tabindex: 0 }, h("table", null, h("thead", null, head), h("tbody", null, body)));
}
