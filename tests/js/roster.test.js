import assert from "node:assert/strict";
import { test } from "node:test";
import { fitName, rosterChanges, wholeRoster } from "../../plugin-js/core/roster.js";
import { seat } from "./fakes.js";

test("only what differs is sent, and a guess never overrules the GM", () => {
  const view = {
    combatants: [
      { id: "ann", name: "ann", side: "rebels", initiative: 12, dex: 17 },
      { id: "bob", name: "bob" },
      { id: "orc", name: "orc" },
    ],
  };
  const seats = [
    seat("ann", { initiative: null }, { side: "party" }),
    seat("bob", { initiative: null }),
    seat("cat", { initiative: 0, out: false }, { side: "party" }),
  ];
  assert.deepEqual(rosterChanges(seats, view), [
    { type: "update", combatant: "ann", initiative: null },
    { type: "update", combatant: "cat", side: "party", name: "cat", initiative: 0, out: false },
    { type: "remove", combatant: "orc" },
  ]);
});

test("a rebuilt roster keeps typed traits, and nothing that only a view has", () => {
  const earlier = { combatants: [{ id: "ann", name: "Old", side: "rebels", dex: 17, declared: true, states: [] }] };
  const roster = wholeRoster([seat("ann", { initiative: null }, { side: "party" })], earlier, [{ traits: [{ name: "dex" }] }]);
  assert.deepEqual(roster, [{ id: "ann", name: "ann", side: "rebels", dex: 17 }]);
});

test("a name is cut to the server's limit without splitting a character", () => {
  assert.equal(fitName("🐉".repeat(201), "?"), "🐉".repeat(200));
  assert.equal(fitName("  ", "Unnamed"), "Unnamed");
});
