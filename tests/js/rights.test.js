import assert from "node:assert/strict";
import { test } from "node:test";
import { refusalOf } from "../../plugin-js/core/rights.js";

const visible = [{ id: "ann", side: "party" }, { id: "bob", side: "party" }, { id: "orc", side: "foes" }];
const system = {
  declares: true,
  actions: [{ id: "melee", fields: [{ name: "moving" }] }],
  commands: [
    { type: "delay", scope: "turn", players: true, fields: [] },
    { type: "wait", scope: "turn", players: true, fields: [{ name: "choice", kind: "combatant" }] },
    { type: "parry", scope: "combatant", players: true, fields: [] },
    { type: "goto", scope: "combatant", players: false, fields: [] },
  ],
};
const turnOf = (...combatants) => ({
  stage: "act",
  current: { combatants },
  order: [{ acts: [{ combatant: "ann", status: "waiting" }] }],
});
const prompted = (prompt) => ({ stage: "prompt", prompt });
const declaring = prompted({ kind: "declare" });
const rolling = (faces) => prompted({ kind: "roll", dice: [{ side: "party", count: 2, faces }] });
const moving = (side) => prompted({ kind: "move-order", side, choices: ["first"] });

for (const [what, state, command, expected] of [
  ["ending her turn", turnOf("ann"), { type: "next" }, null],
  ["ending another's turn", turnOf("bob"), { type: "next" }, "notYourTurn"],
  ["closing a prompt", declaring, { type: "next" }, "notYourTurn"],
  ["declaring", declaring, { type: "declare", combatant: "ann", moving: true, weapon_speed: 2 }, null],
  ["declaring for another", declaring, { type: "declare", combatant: "bob" }, "notYours"],
  ["declaring for her side", declaring, { type: "declare", combatant: "ann", side: "party" }, "gmOnly"],
  ["declaring a better Dexterity", declaring, { type: "declare", combatant: "ann", dex: 18 }, "gmOnly"],
  ["aiming at the hidden", declaring, { type: "declare", combatant: "ann", target: "imp" }, "unseen"],
  ["aiming at nobody", declaring, { type: "declare", combatant: "ann", target: "none" }, "unseen"],
  ["declaring after the dice", turnOf("bob"), { type: "declare", combatant: "ann" }, "tooLate"],
  ["declaring with no prompt to do it at", { ...turnOf("bob"), options: { declare: "keep" } }, { type: "declare", combatant: "ann" }, null],
  ["delaying", turnOf("ann"), { type: "delay" }, null],
  ["delaying a shared turn", turnOf("ann", "bob"), { type: "delay" }, "notYourTurn"],
  ["delaying her part of it", turnOf("ann", "bob"), { type: "delay", combatant: "ann" }, null],
  ["waiting for the hidden", turnOf("ann"), { type: "wait", choice: "imp" }, "unseen"],
  ["parrying for another", turnOf("ann"), { type: "parry", combatant: "bob" }, "notYours"],
  ["jumping the queue", turnOf("bob"), { type: "goto", combatant: "ann" }, "gmOnly"],
  ["changing her traits", turnOf("ann"), { type: "update", combatant: "ann", bonus: 9 }, "gmOnly"],
  ["nominating", { ...turnOf("ann"), nominees: [] }, { type: "choose", choice: "orc" }, null],
  ["nominating out of turn", { ...turnOf("bob"), nominees: [] }, { type: "choose", choice: "ann" }, "notYourTurn"],
  ["choosing for her side", moving("party"), { type: "choose", choice: "first" }, null],
  ["choosing for the foes", moving("foes"), { type: "choose", choice: "first" }, "notYourTurn"],
  ["rolling for her side", rolling([3]), { type: "dice", side: "party", faces: [3, 4], replace: true }, null],
  ["rolling for the foes", rolling([]), { type: "dice", side: "foes", faces: [1] }, "notYours"],
  ["changing a die", rolling([3]), { type: "dice", side: "party", faces: [6, 4], replace: true }, "rolled"],
  ["stocking up on dice", rolling([]), { type: "dice", side: "party", faces: [6, 6, 6] }, "rolled"],
]) {
  test(`Ann's player ${what}: ${expected ?? "allowed"}`, () => {
    const view = { order: [], combatants: [...visible, { id: "imp", side: "foes" }], ...state };
    const asker = { view, shown: { combatants: visible }, system, owns: (id) => id === "ann" };
    assert.equal(refusalOf(command, asker), expected);
  });
}
