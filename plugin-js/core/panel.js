/** @import { Command, Labels, System, Translate, View } from "./types.js" */
import { drawCombatants } from "./combatants.js";
import { button, el, fill } from "./dom.js";
import { commandButton, optionsForm } from "./editors.js";
import { drawPicker, drawProblem, linkForm } from "./header.js";
import { Place } from "./place.js";
import { drawPrompt } from "./prompt.js";
import { drawEffects, drawNotes, drawOrder, drawRolls } from "./round.js";
import { isRunning, namesIn } from "./view.js";

/**
 * @typedef {object} PanelHost
 * @property {Translate} t
 * @property {(commands: Command[]) => Promise<boolean>} send  As `Session.send`.
 * @property {(system: string) => Promise<unknown>} pick
 * @property {(link: string) => Promise<unknown>} connect
 * @property {(problem: unknown) => void} report  Tell the user that a click did not work.
 * @property {string[]} hostTraits  Traits that are edited in the host, and so not here.
 * @property {(system: System) => HTMLElement | null} [settings]  Shown under a system's options.
 */

/**
 * @typedef {object} PanelState
 * @property {View | null} view
 * @property {Labels | null} labels
 * @property {System[]} [systems]  Given only where the fight is run; any other panel just shows it.
 * @property {string} [chosen]  The picker's value.
 * @property {string} [usual]  The system that new fights get.
 * @property {unknown} [problem]
 * @property {boolean} [wantsLink]
 * @property {string} [notice]
 */

/**
 * What the parts of the panel draw from.
 * @typedef {object} Scene
 * @property {Translate} t
 * @property {View} view
 * @property {Controls | null} gm  Null on a panel that only shows the round.
 * @property {(id: string) => string} name
 * @property {(action: string, target?: string | null) => HTMLElement | null} doing
 * @property {(key: string, title: string, open: boolean, content: HTMLElement) => HTMLElement} section
 */

/**
 * @typedef {object} Controls
 * @property {System} system
 * @property {string[]} hostTraits
 * @property {(commands: Command[]) => Promise<boolean>} send  Rejects, for a form to say why.
 * @property {(commands: Command[]) => Promise<boolean>} click  Leaves the host to say why.
 * @property {(draw: (scene: Scene, gm: Controls) => HTMLElement) => void} edit  Open a form.
 * @property {() => void} close
 * @property {(key: string, draw: () => HTMLElement) => HTMLElement} keep  Draws once for each key.
 */

/** The round, for a GM or a player. One element lasts through every redraw, and so does any typing. */
export class Panel {
  #host;
  #header = el("div", { class: "tw-header" });
  #trouble = el("div", { class: "tw-trouble" });
  #editor = el("div", { class: "tw-editor" });
  #body = el("div", { class: "tw-body", tabindex: 0, role: "group" });
  #footer = el("div", { class: "tw-footer tw-buttons" });
  #spoken = el("p", { class: "tw-spoken", role: "status" });
  element = el("section", { class: "tw-panel" }, this.#header, this.#trouble, this.#editor, this.#body, this.#footer, this.#spoken);

  #place = new Place(this.element, this.#body);
  #linkForm;
  /** @type {Map<string, boolean>} The sections that the user has opened or shut. */
  #sections = new Map();
  /** @type {{ key: string, element: HTMLElement } | undefined} */
  #kept;
  /** @type {string | undefined} */
  #opener;
  /** @type {View | null} */
  #view = null;
  /** @type {string | undefined} */
  #revealedTurn;

  /** @param {PanelHost} host */
  constructor(host) {
    this.#host = host;
    this.#linkForm = linkForm(host);
    this.element.setAttribute("aria-label", host.t("title"));
    this.#body.setAttribute("aria-label", host.t("round.title"));
    this.element.addEventListener("keydown", (event) => {
      const closes = event.key === "Escape" && this.#editor.hasChildNodes();
      if (closes) this.#close();
      // A VTT binds these keys for itself: Tab to cycle tokens, Space to pause, arrows to move.
      if (closes || /^(Tab|Enter| |Arrow\w+)$/.test(event.key)) event.stopPropagation();
    });
  }

  /**
   * Call it once the element is in the page.
   * @param {PanelState} state
   */
  draw(state) {
    const { view, problem, notice, wantsLink } = state;
    if (view?.id !== this.#view?.id || view?.system !== this.#view?.system) fill(this.#editor);
    this.#view = view;
    const scene = view && this.#scene(view, state);

    fill(this.#header, this.#drawHeader(state, scene));
    fill(
      this.#trouble,
      Boolean(problem) && drawProblem(this.#host, problem),
      wantsLink && this.#linkForm,
      notice && el("p", { class: "tw-help" }, notice),
    );
    if (!wantsLink) this.#linkForm.reset();
    fill(this.#body, scene && drawBody(scene));
    fill(this.#footer, scene?.gm && drawCommands(scene, scene.gm));
    const spoken = scene ? announcement(scene) : "";
    if (spoken !== this.#spoken.textContent) this.#spoken.textContent = spoken;

    this.#place.restore();
    this.#revealTurn();
  }

  #revealTurn() {
    if (this.#view?.turn === this.#revealedTurn || !this.#body.clientHeight) return;
    this.#revealedTurn = this.#view?.turn;
    this.#place.reveal(this.#body.querySelector(".tw-prompt, [aria-current]"));
  }

  /**
   * @param {PanelState} state
   * @param {Scene | null} scene
   */
  #drawHeader(state, scene) {
    const { t, settings } = this.#host;
    const { systems, view, labels, chosen } = state;
    if (!systems) return [labels && el("h3", {}, labels.system)];
    if (!systems.length && !labels) return [el("h3", {}, t("title"))];
    const system = systems.find(({ id }) => id === chosen);
    const gm = scene?.gm;
    return [
      drawPicker(this.#host, state),
      gm &&
        system &&
        button("options", t("options.open"), () =>
          gm.edit((scene, gm) => optionsForm(scene, gm, system, settings?.(system) ?? null)),
        ),
      view?.pending && el("p", { class: "tw-help" }, t("picker.pending", { name: labels?.system ?? view.system })),
    ];
  }

  /**
   * @param {View} view
   * @param {PanelState} state
   * @returns {Scene}
   */
  #scene(view, { systems, labels }) {
    const { t } = this.#host;
    const name = namesIn(view);
    const system = systems?.find(({ id }) => id === view.system);
    /** @type {Scene} */
    const scene = {
      t,
      view,
      name,
      gm: system ? this.#controls(system, () => scene) : null,
      doing(action, target) {
        const label = labels?.actions[action];
        if (!label) return null;
        return el("span", { class: "tw-doing" }, target ? t("round.at", { action: label, target: name(target) }) : label);
      },
      section: (key, title, open, content) => {
        const summary = el("summary", { "data-key": `section/${key}` }, title);
        const details = el("details", { open: this.#sections.get(key) ?? open }, summary, content);
        summary.addEventListener("click", () => this.#sections.set(key, !details.open));
        return details;
      },
    };
    return scene;
  }

  /**
   * @param {System} system
   * @param {() => Scene} scene
   * @returns {Controls}
   */
  #controls(system, scene) {
    const { send, report, hostTraits } = this.#host;
    /** @type {Controls} */
    const gm = {
      system,
      hostTraits,
      send,
      click: (commands) =>
        send(commands).catch((problem) => {
          report(problem);
          return false;
        }),
      edit: (draw) => {
        if (!this.#editor.hasChildNodes()) this.#opener = this.#place.key;
        fill(this.#editor, draw(scene(), gm));
        /** @type {HTMLElement | null} */ (this.#editor.querySelector("input, select, button"))?.focus();
      },
      close: () => this.#close(),
      keep: (key, draw) => {
        if (this.#kept?.key !== key) this.#kept = { key, element: draw() };
        return this.#kept.element;
      },
    };
    return gm;
  }

  #close() {
    fill(this.#editor);
    this.#place.restore();
    this.#place.focus(this.#opener);
    this.#revealTurn();
  }
}

/** @param {Scene} scene */
function drawBody(scene) {
  const { t, gm, view } = scene;
  return [
    isRunning(view) && view.round === 0 && el("p", { class: "tw-banner" }, t("round.surprise")),
    view.stage === "ended" && el("p", { class: "tw-banner" }, t("round.ended")),
    view.prompt && drawPrompt(scene, view.prompt),
    drawNotes(scene),
    drawOrder(scene),
    drawEffects(scene),
    gm && drawCombatants(scene, gm),
    drawRolls(scene),
  ];
}

/**
 * @param {Scene} scene
 * @param {Controls} gm
 */
function drawCommands(scene, gm) {
  const { view } = scene;
  /** @type {Record<string, boolean>} */
  const offered = {
    setup: view.stage === "setup",
    table: isRunning(view),
    turn: Boolean(view.current?.combatants.length),
  };
  const current = view.combatants.find(({ id }) => id === view.current?.combatants[0]);
  return gm.system.commands
    .filter(({ scope, needs }) => offered[scope] && (!needs || current?.states?.includes(needs)))
    .map((form) => commandButton(scene, gm, form));
}

/**
 * What a screen reader says when the turn moves.
 * @param {Scene} scene
 */
function announcement({ t, view, name }) {
  const { current, prompt, order } = view;
  if (!current) return prompt?.text ?? "";
  const who = current.combatants.map(name).join(", ") || order[current.step ?? -1]?.label;
  return who ? t("round.now", { who }) : "";
}
