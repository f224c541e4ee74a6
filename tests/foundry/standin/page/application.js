/** ApplicationV2: a window that renders asynchronously and routes clicks by `data-action`. */

import { FormDataExtended, escapeHTML, parseHTML } from "./dom.js";
import { game } from "./globals.js";
import { Hooks } from "./hooks.js";
import { deepClone, mergeObject } from "./utils.js";

let lastId = 0;

export function windowFrame({ tag = "div", id, classes, title }) {
  return parseHTML(`
    <${tag} id="${id}" class="${classes.join(" ")}">
      <header class="window-header">
        <h1 class="window-title">${escapeHTML(title)}</h1>
        <button type="button" class="header-control icon fa-solid fa-xmark" data-action="close"
          aria-label="Close Window"></button>
      </header>
      <section class="window-content"></section>
    </${tag}>`);
}

export class ApplicationV2 extends EventTarget {
  static DEFAULT_OPTIONS = { id: "app-{id}", tag: "div", window: { title: "" }, actions: {}, form: {}, position: {} };

  #queue = Promise.resolve();
  element = null;

  constructor(options = {}) {
    super();
    const layers = [...this.#lineage().map((each) => each.DEFAULT_OPTIONS).reverse(), options];
    this.options = layers.reduce((merged, layer) => mergeObject(merged, deepClone(layer)), {});
    this.options.classes = ["application", ...new Set(layers.flatMap((layer) => layer.classes ?? []))];
    this.id = this.options.id.replace("{id}", ++lastId);
  }

  get rendered() {
    return Boolean(this.element?.isConnected);
  }

  get title() {
    return game.i18n.localize(this.options.window.title);
  }

  render(options = {}) {
    const done = this.#queue.then(() => this.#render(typeof options === "boolean" ? { force: options } : options));
    this.#queue = done.catch(reportError);
    return done;
  }

  async close(options = {}) {
    if (!this.rendered) return this;
    this.element.remove();
    this._onClose(options);
    for (const { name } of this.#lineage()) Hooks.callAll(`close${name}`, this);
    this.dispatchEvent(new Event("close"));
    return this;
  }

  setPosition() {}

  async _prepareContext() {
    return {};
  }

  _onFirstRender() {}

  _onRender() {}

  _onClose() {}

  _onClickAction() {}

  async #render(options) {
    const isFirstRender = !this.rendered;
    if (isFirstRender && !options.force) return this;
    options = { ...options, isFirstRender };
    const context = await this._prepareContext(options);
    const result = await this._renderHTML(context, options);
    if (isFirstRender) this.#open();
    this._replaceHTML(result, this.element.querySelector(".window-content"), options);
    if (isFirstRender) this._onFirstRender(context, options);
    this._onRender(context, options);
    for (const { name } of this.#lineage()) Hooks.callAll(`render${name}`, this, this.element, context, options);
    this.dispatchEvent(new Event("render"));
    return this;
  }

  #open() {
    const { tag, classes, position } = this.options;
    this.element = windowFrame({ tag, classes, id: this.id, title: this.title });
    if (Number.isFinite(position.width)) this.element.style.width = `${position.width}px`;
    this.element.addEventListener("click", (event) => this.#onClick(event));
    if (tag === "form") this.element.addEventListener("submit", (event) => this.#onSubmit(event));
    document.getElementById(this.id)?.remove();
    document.body.append(this.element);
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    if (!target) return;
    const { action } = target.dataset;
    if (action === "close") this.close();
    else (this.options.actions[action] ?? this._onClickAction).call(this, event, target);
  }

  async #onSubmit(event) {
    event.preventDefault();
    const { handler, closeOnSubmit } = this.options.form;
    await handler?.call(this, event, this.element, new FormDataExtended(this.element));
    if (closeOnSubmit) await this.close();
  }

  #lineage() {
    const classes = [];
    for (let each = this.constructor; each !== EventTarget; each = Object.getPrototypeOf(each)) classes.push(each);
    return classes;
  }
}
