// Judging a sample's items one by one, as an annotator or as the arbiter.

import { get, request } from "./api.js";
import { card, fill, h, later, link, problem, remember } from "./dom.js";
import { KEYS, context, itemList, keyHelp, optionList } from "./judging-parts.js";
import { annotator, nameForm } from "./tagging.js";

const ANNOTATOR = { page: "judge", saves: "judgement", load: (asked) => get("tagging/sheet", { ...asked, annotator: annotator() }) };
const ARBITER = { page: "arbitrate", saves: "ruling", load: (asked) => get("tagging/disagreements", asked) };

export const judgePage = (parameters, leaving) => page(ANNOTATOR, parameters, leaving);

export const arbitratePage = (parameters, leaving) => page(ARBITER, parameters, leaving);

function page(role, { task = "sense", sample, item }, leaving) {
  if (!annotator()) return card("Who is judging?", nameForm());
  return later(async () => {
    const sheet = await role.load({ task, sample });
    if (!sheet.items.length) return card(sample, h("p", null, `There is nothing to ${role.page}. `, link("tagging", {}, "Back")));
    return new Desk(role, { task, sample }, sheet, Number(item), leaving).element;
  });
}

class Desk {
  element = h("div");
  sentences = 1; // of context on each side, beyond the item's own
  message = null;
  // Keys can come faster than saves. They wait their turn, and are dropped if a save fails.
  queue = Promise.resolve();
  failures = 0;

  constructor(role, asked, { items, options }, first, leaving) {
    Object.assign(this, { role, asked, items, leaving, options: new Map(Object.entries(options)) });
    const places = [items.findIndex(({ item }) => item === first), items.findIndex(({ labels }) => labels === null), 0];
    this.at = places.find((place) => place >= 0);
    addEventListener("keydown", (event) => this.onKey(event), { signal: leaving });
    this.show();
  }

  get item() {
    return this.items[this.at];
  }

  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog")) return;
    const commands = new Map([
      ["ArrowRight", () => this.moveTo(this.at + 1)],
      ["ArrowLeft", () => this.moveTo(this.at - 1)],
      ["+", () => this.widen(1)],
      ["=", () => this.widen(1)],
      ["-", () => this.widen(-1)],
      ["u", () => this.choose([])],
      ["Backspace", () => this.save(null)],
      ["Delete", () => this.save(null)],
    ]);
    // With Shift, a digit's key gives another character.
    const place = KEYS.indexOf(/^(?:Digit|Numpad)([1-9])$/.exec(event.code)?.[1] ?? event.key.toLowerCase());
    const command = place >= 0 ? () => this.pick(this.item.options[place], event.shiftKey) : commands.get(event.key);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) this.act(command);
  }

  act(command) {
    const failures = this.failures;
    this.queue = this.queue
      .then(() => failures === this.failures && command())
      .catch((error) => {
        this.failures += 1;
        this.message = problem(new Error(`Not saved. ${error.message}`));
      })
      .then(() => this.show());
  }

  async pick(label, isOneOfSeveral) {
    if (label === undefined) return;
    if (!isOneOfSeveral || this.asked.task !== "sense") return this.choose([label]);
    const earlier = this.item.labels ?? [];
    const labels = earlier.includes(label) ? earlier.filter((other) => other !== label) : [...earlier, label];
    await this.save(labels.length ? labels : null);
  }

  async choose(labels) {
    await this.save(labels);
    this.moveTo(this.at + 1);
  }

  async save(labels) {
    await request("PUT", `api/tagging/${this.role.saves}`, { item: this.item.item, annotator: annotator(), labels });
    this.item.labels = labels;
    this.message = null;
  }

  moveTo(at) {
    this.at = Math.max(0, Math.min(at, this.items.length - 1));
  }

  widen(by) {
    const most = Math.max(this.item.before.length, this.item.after.length) - 1;
    this.sentences = Math.max(0, Math.min(this.sentences, most) + by);
  }

  show() {
    if (this.leaving.aborted) return;
    remember(this.role.page, { ...this.asked, item: this.item.item });
    const focused = document.activeElement?.dataset.control;
    const button = (label, command) => h("button", { "data-control": label, onclick: () => this.act(command) }, label);
    const done = this.items.filter(({ labels }) => labels !== null).length;
    const verb = this.role === ARBITER ? "settled" : `judged by ${annotator()}`;
    const isSense = this.asked.task === "sense";
    fill(this.element,
      h("div.row.toolbar", null,
        h("h1", null, this.asked.sample),
        h("span.total", { role: "status" }, `Item ${this.at + 1} of ${this.items.length} · ${done === this.items.length ? "all" : done} ${verb}`),
        button("Less context", () => this.widen(-1)),
        button("More context", () => this.widen(1)),
        button("Previous", () => this.moveTo(this.at - 1)),
        button("Next", () => this.moveTo(this.at + 1))),
      this.message,
      h("div.halves", null,
        h("div", null,
          card(null, context(this.item, this.sentences), keyHelp(isSense)),
          card(null, itemList(this.items, this.at, this.options, (at) => this.act(() => this.moveTo(at))))),
        optionList(this.item, this.options, isSense, {
          pick: (label, isOneOfSeveral) => this.act(() => this.pick(label, isOneOfSeveral)),
          unspecified: () => this.act(() => this.choose([])),
        })));
    [...this.element.querySelectorAll("[data-control]")].find((control) => control.dataset.control === focused)?.focus();
  }
}
