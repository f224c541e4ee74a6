import assert from "node:assert/strict";
import { test } from "node:test";
import { moveBetween, ordinaryRows, parseRows, totalsIn, withoutDeleted } from "../../plugin-js/roll20/rows.js";

const [a, b, c] = ["a", "b", "c"].map((id) => ({ id, pr: "Fast" }));
const clock = (pr) => ({ id: "-1", custom: "Torch", formula: "-1", pr });

test("a rotation is a click, and anything else is an edit", () => {
  assert.equal(moveBetween([a, b, c], [b, c, a]), "next");
  assert.equal(moveBetween([a, b, c], [c, a, b]), "back");
  assert.equal(moveBetween([a, b], [b, a]), "next");
  assert.equal(moveBetween([a, clock(6), b], [clock(5), b, a]), "next");
  assert.equal(moveBetween([a, b, c], [b, a, c]), null);
  assert.equal(moveBetween([a, b, c], [b, c, { id: "a", pr: 12 }]), null);
});

test("only a number other than zero is a total", () => {
  const rows = [17, "12.5", "3,5", "-1", "0", "", "Fast", "·2", undefined].map((pr, index) => ({ id: `t${index}`, pr }));
  assert.deepEqual(totalsIn([...rows, clock(4)]), { t0: 17, t1: 12.5, t2: 3.5, t3: -1 });
});

test("deleting one of a token's rows deletes them all", () => {
  const slow = { id: "a", pr: "Slow" };
  assert.deepEqual(withoutDeleted([a, b, slow], [b, slow]), [b]);
  assert.deepEqual(withoutDeleted([a, b, slow], [slow, a, b]), [slow, a, b]);
});

test("an ordinary tracker has a row a token, and the GM's own", () => {
  const rows = [b, { id: "-1", custom: "» Round 2" }, clock(4), a, b];
  assert.deepEqual(ordinaryRows(rows, { a: 9 }), [{ id: "b", pr: 2 }, { id: "a", pr: 1 }, clock(4)]);
});

test("a turn order that is not a list of rows is unreadable, and an empty one is not", () => {
  assert.deepEqual(["{", "{}", "[null]", "[{}]", ""].map(parseRows), [null, null, null, null, []]);
});
