/** @import { TurnEvent } from "./turn-events.js" */
import { flagsOf, isManaged } from "./flags.js";
import { compareRows } from "./order.js";
import { MODULE } from "./settings.js";

/** @typedef {"start" | "next" | "back" | "next-round" | "previous-round"} Move */
/** @typedef {InstanceType<ReturnType<typeof withTurnwright>>} ManagedCombat */

/** @type {WeakMap<object, { plain?: boolean }>} How each Combat now in `_onUpdate` is being moved. */
const updating = new WeakMap();

/**
 * Extend the game system's Combat class. A combat that is switched off behaves as if we were not here.
 * @param {typeof Combat} Base
 * @param {(combat: Combat, move: Move) => Promise<void>} request  Asks the server, by way of the active GM.
 */
export function withTurnwright(Base, request) {
  /**
   * @template {Combat} C
   * @param {C} combat
   * @param {Move} move
   */
  async function ask(combat, move) {
    await request(combat, move);
    return combat;
  }

  return class TurnwrightCombat extends Base {
    /** @override */
    startCombat() {
      return isManaged(this) ? ask(this, "start") : super.startCombat();
    }

    /** @override */
    nextTurn() {
      return isManaged(this) ? ask(this, "next") : super.nextTurn();
    }

    /** @override */
    previousTurn() {
      return isManaged(this) ? ask(this, "back") : super.previousTurn();
    }

    /** @override */
    nextRound() {
      return isManaged(this) ? ask(this, "next-round") : super.nextRound();
    }

    /** @override */
    previousRound() {
      return isManaged(this) ? ask(this, "previous-round") : super.previousRound();
    }

    /**
     * Write where the server says the fight stands, announcing it as Foundry's own buttons would.
     * @param {{ round: number, turn: number | null, flags: object }} changes
     * @param {{ backward: boolean, plain: boolean, delta: number }} how  `delta` is world time, in seconds.
     */
    async moveTo(changes, { backward, plain, delta }) {
      if (!this.round && changes.round) {
        // Game systems do their own start-of-encounter work in startCombat, so theirs must run.
        const hook = Hooks.on("combatStart", (combat, data) => {
          if (combat === this) Object.assign(data, changes);
        });
        try {
          await super.startCombat();
        } finally {
          Hooks.off("combatStart", hook);
        }
        if (this.round === changes.round && this.turn === changes.turn && flagsOf(this).order) return;
      }
      /** @type {any} Foundry's types know neither `worldTime` nor a module's own options. */
      const options = { direction: backward ? -1 : 1, turnEvents: !backward, [MODULE]: { plain } };
      if (delta) options.worldTime = { delta };
      const data = /** @type {{ round: number, turn: number }} */ (changes);
      if (changes.round !== this.round) Hooks.callAll("combatRound", this, data, options);
      else if (changes.turn !== this.turn) Hooks.callAll("combatTurn", this, data, options);
      await this.update(data, options);
    }

    /**
     * The events of a move that is not a plain step. Version 12 ignores the context.
     * @param {TurnEvent[]} events
     */
    async giveTurnEvents(events) {
      for (const event of events) {
        const round = Math.max(event.round, 1);
        const turn = this.turns.findIndex(({ id }) => id === event.combatant);
        const combatant = this.turns[turn];
        if (event.type === "endRound") await this._onEndRound({ round, skipped: false });
        else if (event.type === "startRound") await this._onStartRound({ round, skipped: false });
        else if (!combatant) continue;
        else if (event.type === "endTurn") await this._onEndTurn(combatant, { round, turn, skipped: false });
        else await this._onStartTurn(combatant, { round, turn, skipped: false });
      }
    }

    /**
     * Foundry would give events to everyone that a jump passes over, and to whoever slides into a
     * deleted combatant's place. So it handles plain steps alone, and `giveTurnEvents` the rest.
     * @override
     * @param {Parameters<Combat["_manageTurnEvents"]>} args
     */
    async _manageTurnEvents(...args) {
      const move = updating.get(this);
      if (!isManaged(this) || move?.plain) return super._manageTurnEvents(...args);
      if (move && this.previous) Hooks.callAll("combatTurnChange", this, this.previous, this.current);
    }

    /**
     * Foundry passes this to `sort` unbound, so there is no `this`.
     * @override
     * @param {Combatant.Implementation} a
     * @param {Combatant.Implementation} b
     */
    _sortCombatants(a, b) {
      const order = a.parent && flagsOf(a.parent).order;
      return order ? compareRows(order, a, b) : super._sortCombatants(a, b);
    }

    /**
     * @override
     * @param {any} changed
     * @param {any} options
     * @param {string} userId
     */
    _onUpdate(changed, options, userId) {
      if (changed.flags?.[MODULE]?.order !== undefined) {
        // A flag does not make Foundry sort again. It must still find the old `current` to compare with.
        const { current } = this;
        this.setupTurns();
        this.current = current;
      }
      updating.set(this, options[MODULE] ?? {});
      try {
        super._onUpdate(changed, options, userId);
      } finally {
        updating.delete(this);
      }
    }
  };
}
