/** `ui.combat`, and its pop-out. v12 replaces the whole element on a render; v13 replaces parts inside it. */

import { windowFrame } from "./application.js";
import { escapeHTML, jQueryLike, parseHTML } from "./dom.js";
import { game, isV13, ui } from "./globals.js";
import { Hooks } from "./hooks.js";
import * as markup from "./tracker-markup.js";

const PARTS = ["header", "tracker", "footer"];
const handOver = (element) => (isV13() ? element : jQueryLike(element));
let viewed = null;

export class CombatTracker {
  #root;
  #isPopout;
  #isFirstRender = true;
  #menu = [];
  popout = null;

  constructor({ popOut = false } = {}) {
    this.#isPopout = popOut;
    this[isV13() ? "isPopout" : "popOut"] = popOut;
    this.id = popOut ? "combat-popout" : "combat";
    if (popOut) {
      const classes = [isV13() ? "application" : "app window-app", "sidebar-popout combat-sidebar"];
      this.#mount(windowFrame({ id: this.id, classes, title: "Combat Tracker" }), document.body);
    } else this.#mount(this.#section(), document.querySelector("#sidebar-content"));
  }

  get viewed() {
    return viewed;
  }

  set viewed(combat) {
    viewed = combat;
  }

  get element() {
    return handOver(this.#root);
  }

  get rendered() {
    return this.#root.isConnected;
  }

  /** v13 returns a promise. v12 returns the tracker at once, and draws later. */
  render(first, second) {
    const options = { ...(typeof first === "object" ? first : second) };
    if ("combat" in options) viewed = options.combat;
    this.popout?.render(options);
    const drawn = new Promise((resolve) => setTimeout(resolve)).then(() => this.#draw(options));
    return isV13() ? drawn : this;
  }

  renderPopout() {
    this.popout ??= new CombatTracker({ popOut: true });
    return this.popout.render(true);
  }

  async close() {
    if (!this.#isPopout) return;
    this.#root.remove();
    ui.combat.popout = null;
  }

  scrollToTurn() {
    this.#root.querySelector(".combatant.active")?.scrollIntoView({ block: "nearest" });
  }

  _getEntryContextOptions() {
    const remove = (row) => viewed.combatants.get((row[0] ?? row).dataset.combatantId).delete();
    return [{ name: "Remove Participant", icon: '<i class="fas fa-trash"></i>', callback: remove }];
  }

  #section() {
    const id = this.#isPopout ? "" : 'id="combat"';
    return parseHTML(`<section ${id} class="tab sidebar-tab combat-sidebar flexcol" data-tab="combat"></section>`);
  }

  #mount(root, parent) {
    this.#root?.remove();
    this.#root = root;
    root.addEventListener("click", (event) => this.#onClick(event));
    root.addEventListener("contextmenu", (event) => this.#onContextMenu(event));
    parent.append(root);
  }

  #draw(options) {
    if (!this.rendered) return this;
    const turns = viewed?.turns.filter(({ visible }) => visible) ?? [];
    const context = { combat: viewed, user: game.user, turns };
    if (isV13()) this.#drawParts(context, options);
    else this.#drawWhole(context);
    this.#isFirstRender = false;
    return this;
  }

  #drawWhole(context) {
    const section = this.#section();
    section.innerHTML = PARTS.map((part) => markup[part](context)).join("");
    if (this.#isPopout) this.#root.querySelector(".window-content").replaceChildren(section);
    else this.#mount(section, this.#root.parentElement);
    this.#menu = this._getEntryContextOptions();
    Hooks.callAll("getCombatTrackerEntryContext", jQueryLike(section), this.#menu);
    // Only a window's first render hands over its frame.
    Hooks.callAll("renderCombatTracker", this, jQueryLike(this.#isFirstRender ? this.#root : section), context);
  }

  #drawParts(context, options) {
    const isFirstRender = this.#isFirstRender;
    const parts = (!isFirstRender && options.parts) || PARTS;
    const content = this.#root.querySelector(".window-content") ?? this.#root;
    for (const part of parts) {
      const element = parseHTML(markup[part](context));
      element.dataset.applicationPart = part;
      const old = content.querySelector(`[data-application-part="${part}"]`);
      if (old) old.replaceWith(element);
      else content.append(element);
    }
    if (isFirstRender) {
      this.#menu = this._getEntryContextOptions();
      Hooks.callAll("getCombatTrackerContextOptions", this, this.#menu);
    }
    Hooks.callAll("renderCombatTracker", this, this.#root, context, { ...options, parts, isFirstRender });
  }

  #onClick({ target }) {
    if (target.closest(".window-header [data-action=close]")) return this.close();
    const control = target.closest(".combat-control, .combatant-control");
    const action = control?.dataset[isV13() ? "action" : "control"];
    if (!action) return undefined;
    if (control.matches(".combat-control")) return viewed[action]();
    const combatant = viewed.combatants.get(control.closest(".combatant").dataset.combatantId);
    if (action === "toggleHidden") return combatant.update({ hidden: !combatant.hidden });
    if (action === "toggleDefeated") return combatant.update({ defeated: !combatant.isDefeated });
    return action === "rollInitiative" ? viewed.rollInitiative([combatant.id]) : undefined;
  }

  #onContextMenu(event) {
    const row = event.target.closest("li.combatant");
    if (!row || !game.user.isGM) return;
    event.preventDefault();
    const menu = parseHTML('<nav id="context-menu"><ol class="context-items"></ol></nav>');
    for (const { name, icon = "", condition = true, callback } of this.#menu) {
      if (!(typeof condition === "function" ? condition(handOver(row)) : condition)) continue;
      const item = parseHTML(`<li class="context-item">${icon} ${escapeHTML(game.i18n.localize(name))}</li>`);
      item.addEventListener("click", () => callback(handOver(row)));
      menu.firstElementChild.append(item);
    }
    menu.style.top = `${event.clientY}px`;
    document.querySelector("#context-menu")?.remove();
    document.body.append(menu);
    document.addEventListener("click", () => menu.remove(), { once: true });
  }
}
