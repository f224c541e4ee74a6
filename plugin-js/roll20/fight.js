/** @import { Connection } from "../core/connection.js" */
/** @import { Cause } from "../core/session.js" */
/** @import { Command, Translate, Values, View } from "../core/types.js" */
/** @import { Row } from "./rows.js" */
/** @import { Saved } from "./saved.js" */
/** @import { Table } from "./table.js" */
import { OFF } from "../core/header.js";
import { Problem } from "../core/problem.js";
import { Session } from "../core/session.js";
import { isRunning } from "../core/view.js";
import { readRoster } from "./roster.js";
import { CUSTOM, moveBetween, ordinaryRows, parseRows, roundRows, tokenRows, totalsIn, withoutDeleted } from "./rows.js";
import { newFight, save } from "./saved.js";
import { guardDoubleClicks, writeOrder } from "./table.js";

/**
 * @typedef {object} FightHost
 * @property {Translate} t
 * @property {Connection} connection
 * @property {(character: string) => Values} traitsOf
 * @property {(before: View | null, view: View, cause: Cause) => void} published
 * @property {(problem: unknown) => void} report
 * @property {() => void} changed
 */

/** One campaign's Turn Tracker, kept in step with a combat on the server. */
export class Fight {
  /** @type {Session | null} Null while switched off. */
  session = null;
  /** The tracker holds something that is not a list of rows, so we leave it alone. */
  isUnreadable = false;
  table;

  #host;
  #saved;
  /** @type {Row[]} */
  #rows = [];
  #stopGuarding = () => {};

  /**
   * @param {Table} table
   * @param {Saved} saved
   * @param {FightHost} host
   */
  constructor(table, saved, host) {
    this.table = table;
    this.#saved = saved;
    this.#host = host;
    this.#read(table);
    if (saved.system !== OFF) this.#begin();
  }

  get system() {
    return this.#saved.system;
  }

  /** @param {Table} table */
  follow(table) {
    const before = table.previous === undefined ? null : parseRows(table.previous);
    this.#read(table);
    const { session } = this;
    if (!session || this.isUnreadable) return this.#host.changed();
    const move = before && moveBetween(before, this.#rows);
    if (before && move) return void this.#press(move, before);
    const left = before ? withoutDeleted(before, this.#rows) : this.#rows;
    this.#write(left.filter(({ id }) => id === CUSTOM || table.tokens[id] !== null));
    if (this.#saved.place && !tokenRows(this.#rows).size) return void this.#finish();
    if (this.#host.connection.systems.length) session.sync();
  }

  /** @param {Command[]} commands */
  async send(commands) {
    if (this.isUnreadable) throw new Problem("refused", { message: this.#host.t("roll20.unreadable") });
    return this.session?.send(commands) ?? false;
  }

  /** @param {string} system */
  async pick(system) {
    if (system === OFF) return this.#finish(OFF);
    if (this.session?.view) return void (await this.send([{ type: "system", system }]));
    this.#keep({ system });
    if (!this.session) this.#begin();
    await this.session?.open();
  }

  /**
   * Roll20 has already moved its rows. Whatever comes of the click, they end up showing the truth.
   * @param {"next" | "back"} type
   * @param {Row[]} before
   */
  async #press(type, before) {
    // The GM's own rows are as they were: only a new round counts them on.
    this.#write(before);
    await this.send([{ type }]).catch(this.#host.report);
  }

  /** @param {Table} table */
  #read(table) {
    this.table = table;
    const rows = parseRows(table.order);
    this.isUnreadable = !rows;
    if (!rows) return;
    this.#rows = rows;
    const present = tokenRows(rows);
    const totals = Object.entries({ ...(this.#saved.place ? this.#saved.totals : {}), ...totalsIn(rows) });
    this.#keep({ totals: Object.fromEntries(totals.filter(([id]) => present.has(id))) });
  }

  #begin() {
    const { connection, traitsOf, t, changed } = this.#host;
    this.#stopGuarding = guardDoubleClicks();
    this.session = new Session(`${this.table.campaign}-${this.#saved.id}`, connection, {
      roster: (view, notes) => {
        const system = connection.systems.find(({ id }) => id === (view?.system ?? this.system));
        const source = { table: this.table, totals: this.#saved.totals, traitsOf, t };
        return readRoster([...tokenRows(this.#rows).keys()], source, { view, notes, system });
      },
      notes: { load: () => this.#saved.notes, save: (notes) => this.#keep({ notes }) },
      plan: () => ({ system: this.system, options: this.#saved.options, fresh: false, underWay: this.#saved.place }),
      publish: async (view, cause) => this.#publish(view, cause),
      changed,
      rebuilt: () => this.#host.report(new Problem("refused", { message: t("foundry.rebuilt") })),
    });
  }

  /**
   * @param {View} view
   * @param {Cause} cause
   */
  #publish(view, cause) {
    const { place, totals } = this.#saved;
    if (isRunning(view)) {
      const roundsPassed = place ? view.round - place.round : 0;
      this.#write(roundRows(this.#rows, /** @type {View} */ (view.players), roundsPassed, this.#host.t));
    } else if (place) this.#write(ordinaryRows(this.#rows, totals).map((row) => unnumbered(row, totals)));
    const { system, options } = view.pending ?? view;
    const now = isRunning(view) ? { round: view.round, combatant: view.current?.combatants[0] } : null;
    this.#keep({ system, options, place: now });
    this.#host.published(this.session?.view ?? null, view, cause);
  }

  /**
   * The fight is over, or is left to Roll20. This needs no server.
   * @param {string} system  For the next one.
   */
  async #finish(system = this.system) {
    const { place, totals, options } = this.#saved;
    this.session?.end().catch(() => {}); // All that is lost is the last line of its log.
    this.session = null;
    this.#stopGuarding();
    if (place) this.#write(ordinaryRows(this.#rows, totals));
    this.#keep({ ...newFight(), system, options: system === OFF ? undefined : options });
    this.#read(this.table);
    if (system !== OFF) await this.pick(system);
    this.#host.changed();
  }

  /** @param {Row[]} rows */
  #write(rows) {
    const order = JSON.stringify(rows);
    if (this.isUnreadable || order === JSON.stringify(this.#rows)) return;
    writeOrder(this.table.order, order);
    this.table = { ...this.table, order, previous: undefined };
    this.#rows = rows;
  }

  /** @param {Partial<Saved>} changes */
  #keep(changes) {
    const saved = { ...this.#saved, ...changes };
    if (JSON.stringify(saved) !== JSON.stringify(this.#saved)) save(this.table.campaign, saved).catch(this.#host.report);
    this.#saved = saved;
  }
}

/**
 * Back before the start, a countdown would be read as totals that somebody rolled.
 * @param {Row} row
 * @param {Record<string, number>} totals
 */
function unnumbered(row, totals) {
  return row._pageid ? { ...row, pr: totals[row.id] ?? "" } : row;
}
