import { ApplicationV2 } from "./application.js";
import { FormDataExtended, parseHTML } from "./dom.js";
import { game, isV13 } from "./globals.js";

/** Callbacks get the application on v13, and its element on v12. */
const handleOf = (dialog) => (isV13() ? dialog : dialog.element);

function buttonMarkup({ action, label, icon, type = "submit", default: isDefault }) {
  return `<button type="${type}" data-action="${action}" ${isDefault ? 'class="default" autofocus' : ""}>
    ${icon ? `<i class="${icon}"></i>` : ""} <span>${game.i18n.localize(label)}</span></button>`;
}

/** An element is turned into text, so listeners and typed values on it are lost. */
function contentMarkup(content = "") {
  if (typeof content === "string") return content;
  if (isV13() && content instanceof HTMLDivElement && !content.attributes.length) return content.innerHTML;
  throw new Error("A dialog's content must be a string or, on v13, a div with no attributes.");
}

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", tag: "dialog", classes: ["dialog"] };

  constructor(options) {
    super(options);
    if (!this.options.buttons?.length) throw new Error("A dialog needs at least one button.");
  }

  static wait({ rejectClose = !isV13(), close, render, ...options }) {
    return new Promise((resolve, reject) => {
      const submit = async (result, dialog) => {
        await options.submit?.(result, dialog);
        resolve(result);
      };
      const dialog = new this({ ...options, submit });
      dialog.addEventListener("render", (event) => render?.(event, handleOf(dialog)));
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      });
      dialog.render({ force: true });
    });
  }

  static prompt({ ok, buttons = [], ...options }) {
    const confirm = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({ ...options, buttons: [confirm, ...buttons] });
  }

  static confirm({ yes, no, buttons = [], ...options }) {
    const answers = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", callback: () => false, default: true, ...no },
    ];
    return this.wait({ ...options, buttons: [...answers, ...buttons] });
  }

  async _renderHTML() {
    const form = parseHTML(`
      <form class="dialog-form standard-form" autocomplete="off">
        <div class="dialog-content standard-form">${contentMarkup(this.options.content)}</div>
        <footer class="form-footer">${this.options.buttons.map(buttonMarkup).join("")}</footer>
      </form>`);
    form.addEventListener("submit", (event) => this._onSubmit(event.submitter, event));
    return form;
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _onFirstRender() {
    this.element[this.options.modal ? "showModal" : "show"]();
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
  }

  /** The click submits, so the browser's own checks on the form's fields never run. */
  _onClickAction(event, target) {
    if (this.#buttonFor(target)) this._onSubmit(target, event);
  }

  async _onSubmit(target, event) {
    event.preventDefault();
    const button = this.#buttonFor(target);
    const result = (await button?.callback?.(event, target, handleOf(this))) ?? button?.action;
    await this.options.submit?.(result, this);
    return this.options.form.closeOnSubmit === false ? this : this.close();
  }

  #buttonFor(target) {
    return this.options.buttons.find(({ action }) => action === target?.dataset.action);
  }
}

export const dialogMethodsSinceV13 = {
  input({ ok, ...options }) {
    const callback = (_event, button) => new FormDataExtended(button.form).object;
    return this.prompt({ ...options, ok: { callback, ...ok } });
  },
};
