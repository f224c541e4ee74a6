/** @import { TurnEvent } from "./turn-events.js" */
import { flagsOf, isManaged } from "./flags.js";
import { habits, tickByHand, ticksByHand } from "./game-systems.js";
import { compareRows } from "./order.js";
import { MODULE } from "./settings.js";

/** @typedef {"start" | "next" | "back" | "next-round" | "previous-round"} Move */
/** @typedef {InstanceType<ReturnType<typeof withTurnwright>>} ManagedCombat */

/**
 * How each Combat now in `_onUpdate` is being moved.
 * @type {WeakMap<object, { plain?: boolean, silent: boolean, previous?: Combat["previous"] }>}
 */
const updating = new WeakMap();

/** @type {WeakSet<object>} Combats whose game system is, just now, trying to put its own order in place of ours. */
const holding = new WeakSet();

/**
 * Run the game system's own code, less any reordering.
 * @param {Combat} combat
 * @param {() => Promise<unknown>} work
 */
async function holdingOrder(combat, work) {
  if (habits().reorders && isManaged(combat)) holding.add(combat);
  try {
    await work();
  } finally {
    holding.delete(combat);
  }
}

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

  class TurnwrightCombat extends Base {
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
     * @override
     * @param {Parameters<Combat["_onEndRound"]>} args
     */
    _onEndRound(...args) {
      return holdingOrder(this, () => super._onEndRound(...args));
    }

    /**
     * @override
     * @param {Parameters<Combat["update"]>} args
     */
    async update(...args) {
      return holding.has(this) && Object.keys(args[0] ?? {}).join() === "turn" ? this : super.update(...args);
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
          await holdingOrder(this, () => super.startCombat());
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
        else if (combatant) {
          const context = { round, turn, skipped: false };
          await (event.type === "endTurn" ? this._onEndTurn(combatant, context) : this._onStartTurn(combatant, context));
          await tickByHand(combatant, event.type, round);
        }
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
      if (!move || !this.previous) return;
      if (!move.silent) Hooks.callAll("combatTurnChange", this, this.previous, this.current);
      if (!ticksByHand()) return;
      // The game system compares these two next. It must see no move, since we tick for it.
      move.previous = this.previous;
      this.previous = { ...this.current };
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
      const move = { ...options[MODULE], silent: options.turnEvents === false };
      // Even a silent move must reach `_manageTurnEvents` if it is to be kept from the game system.
      const ours = isManaged(this) && { ...habits().updateOptions, ...(ticksByHand() && { turnEvents: true }) };
      updating.set(this, move);
      try {
        super._onUpdate(changed, ours ? { ...options, ...ours } : options, userId);
      } finally {
        if (move.previous) this.previous = move.previous;
        updating.delete(this);
      }
    }
  }

  /** @type {Record<string, any>[]} Which of these methods exist depends on the game system's release. */
  const [theirs, ours] = [Base.prototype, TurnwrightCombat.prototype];
  for (const name of habits().reorders?.filter((method) => method in theirs) ?? []) {
    ours[name] = async function (/** @type {unknown[]} */ ...args) {
      return holding.has(this) ? this : theirs[name].apply(this, args);
    };
  }
  return TurnwrightCombat;
}
