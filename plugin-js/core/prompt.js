/** @import { Controls, Scene } from "./panel.js" */
/** @import { Command, Prompt, WantedDice } from "./types.js" */
import { button, el } from "./dom.js";
import { labelled } from "./fields.js";
import { drawForm } from "./form.js";

/**
 * What the round is waiting for. A kind that we do not know still shows its text and choices.
 * @param {Scene} scene
 * @param {Prompt} prompt
 */
export function drawPrompt(scene, prompt) {
  const { t, gm, name } = scene;
  const waiting = prompt.waiting_for?.map(name).join(", ");
  return el(
    "div",
    { class: "tw-prompt", "data-kind": prompt.kind },
    el("p", { class: "tw-prompt-text" }, prompt.text),
    waiting && el("p", { class: "tw-help" }, t("prompt.waitingFor", { names: waiting })),
    gm && drawAnswers(scene, gm, prompt),
  );
}

/**
 * @param {Scene} scene
 * @param {Controls} gm
 * @param {Prompt} prompt
 */
function drawAnswers(scene, gm, prompt) {
  const { t, view } = scene;
  if (prompt.dice?.length) {
    const { dice } = prompt;
    return gm.keep(JSON.stringify([view.turn, dice]), () => diceForm(scene, gm, dice));
  }
  const answers = prompt.choices?.map((choice) =>
    button(`choose/${choice}`, choiceLabel(scene, prompt, choice), () => gm.click([{ type: "choose", choice }]), {
      class: choice === prompt.default ? "tw-primary" : null,
    }),
  );
  const goOn = () => button("go-on", t("prompt.goOn"), () => gm.click([{ type: "next" }]), { class: "tw-primary" });
  return el("div", { class: "tw-buttons" }, answers?.length ? answers : goOn());
}

/**
 * @param {Scene} scene
 * @param {Prompt} prompt
 * @param {string} choice
 */
function choiceLabel({ t, view, name }, { kind }, choice) {
  if (kind === "move-order") return t(choice === "first" ? "prompt.moveFirst" : "prompt.moveLast");
  return view.combatants.find(({ id }) => id === choice)?.group || name(choice);
}

/**
 * @param {Scene} scene
 * @param {Controls} gm
 * @param {WantedDice[]} wanted
 */
function diceForm({ t }, gm, wanted) {
  const rollers = wanted.map((dice) => ({
    ...dice,
    inputs: Array.from({ length: dice.count }, (_, index) =>
      el("input", { type: "number", min: 1, max: dice.die, step: 1, value: dice.faces[index] }),
    ),
  }));

  /** @returns {Command[]} */
  function typedDice() {
    return rollers.flatMap(({ side, combatant, inputs }) => {
      const faces = inputs.filter(({ value }) => value !== "").map((input) => input.valueAsNumber);
      const roller = combatant ? { combatant } : { side };
      return faces.length ? { type: "dice", ...roller, faces, replace: true } : [];
    });
  }

  return drawForm(t, {
    body: [
      ...rollers.flatMap(({ label, die, inputs }) =>
        inputs.map((input) => labelled({ label: t("prompt.die", { roller: label, die }) }, input)),
      ),
      el("p", { class: "tw-help" }, t("prompt.diceHelp")),
    ],
    verb: t("prompt.useDice"),
    submit: () => gm.send([...typedDice(), { type: "next" }]),
  });
}
