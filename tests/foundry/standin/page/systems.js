/** Game systems that react to turns as the real ones do. Each sets itself up in `init`, before any module. */

import { Roll } from "./dice.js";
import { parseHTML } from "./dom.js";
import { CONFIG, game, isV13 } from "./globals.js";
import { Hooks } from "./hooks.js";
import { record } from "./records.js";

const note = (what, context) => record("events", context?.skipped ? `${what} (skipped)` : what);
const tick = (what) => record("ticks", what);

const recording = (Base) =>
  class extends Base {
    async _onEndTurn(combatant, context) {
      note(`end ${combatant.name}`, context);
    }

    async _onEndRound(context) {
      note("end round", context);
    }

    async _onStartRound(context) {
      note("start round", context);
    }

    async _onStartTurn(combatant, context) {
      note(`start ${combatant.name}`, context);
    }
  };

function dnd5e(Base) {
  CONFIG.time.roundTime = 6;
  if (isV13()) Hooks.on("renderCombatTracker", nestGroups);
  return class extends Base {
    async _onEndTurn(combatant, context) {
      await super._onEndTurn(combatant, context);
      tick(`end ${combatant.name}`);
    }

    async _onStartTurn(combatant, context) {
      await super._onStartTurn(combatant, context);
      tick(`start ${combatant.name}`);
    }
  };
}

function nestGroups({ viewed }, element) {
  const rows = element.querySelectorAll(".combat-tracker > li.combatant");
  const groupOf = (row) => viewed.combatants.get(row.dataset.combatantId).getFlag("dnd5e", "group");
  for (const [name, members] of Map.groupBy(rows, groupOf)) {
    if (!name || members.length < 2) continue;
    const group = parseHTML('<li class="combatant-group"><ol class="group-children"></ol></li>');
    members[0].before(group);
    group.firstElementChild.append(...members);
  }
}

function pf2e(Base) {
  CONFIG.time.roundTime = 6;
  CONFIG.Combatant.documentClass = class extends CONFIG.Combatant.documentClass {
    async startTurn() {
      tick(`start ${this.name}`);
      await this.setFlag("pf2e", "roundOfLastTurn", this.combat.round);
    }

    async endTurn({ round }) {
      tick(`end ${this.name}`);
      await this.setFlag("pf2e", "roundOfLastTurnEnd", round);
    }
  };
  return class extends Base {
    _onUpdate(changes, options, userId) {
      super._onUpdate(changes, options, userId);
      if (!this.started || !game.users.activeGM?.isSelf) return;
      const { previous, combatant, round } = this;
      const laterTurn = typeof changes.turn === "number" && changes.turn > (previous.turn ?? -1);
      if (!(changes.round > previous.round || laterTurn)) return;
      const prior = this.combatants.get(previous.combatantId);
      const isDue = (who, flag, when) => who && who.getFlag("pf2e", flag) !== when;
      Promise.resolve().then(async () => {
        if (isDue(prior, "roundOfLastTurnEnd", previous.round)) await prior.endTurn({ round: previous.round });
        if (isDue(combatant, "roundOfLastTurn", round)) await combatant.startTurn();
      });
    }
  };
}

async function rerollSides(combat) {
  tick("reroll");
  const [party, foes] = [await new Roll("1d6").evaluate(), await new Roll("1d6").evaluate()];
  const rows = combat.combatants.map(({ id, isNPC }) => ({ _id: id, initiative: (isNPC ? foes : party).total }));
  await combat.updateEmbeddedDocuments("Combatant", rows);
}

function ose(Base) {
  const choices = { keep: "Keep", reset: "Reset", reroll: "Reroll" };
  const setting = { name: "Initiative each round", scope: "world", config: true, type: String, choices };
  game.settings.register("ose", "rerollInitiative", { ...setting, default: "reroll" });
  return class extends Base {
    async startCombat() {
      await super.startCombat();
      if (game.settings.get("ose", "rerollInitiative") !== "reset") await this.smartRerollInitiative();
      return this;
    }

    async smartRerollInitiative() {
      await rerollSides(this);
      return this;
    }

    async _onEndRound(context) {
      await super._onEndRound(context);
      const behaviour = game.settings.get("ose", "rerollInitiative");
      if (behaviour === "reroll") await this.smartRerollInitiative();
      if (behaviour === "reset") await this.resetAll();
      await this.update({ turn: 0 });
    }
  };
}

function swordsWizardry(Base) {
  return class extends Base {
    _onUpdate(changes, options, userId) {
      super._onUpdate(changes, options, userId);
      if (!("round" in changes) || options.swordsWizardrySideInitiative || !game.users.activeGM?.isSelf) return;
      rerollSides(this).then(() => this.update({ turn: 0 }, { swordsWizardrySideInitiative: true }));
    }
  };
}

const SYSTEMS = { dnd5e, pf2e, ose, "swords-wizardry": swordsWizardry };

export function loadSystem(id) {
  Hooks.once("init", () => {
    const Base = recording(CONFIG.Combat.documentClass);
    CONFIG.Combat.documentClass = SYSTEMS[id]?.(Base) ?? Base;
  });
}
