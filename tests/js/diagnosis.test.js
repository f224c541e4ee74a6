import assert from "node:assert/strict";
import { test } from "node:test";
import { likelyBlock } from "../../plugin-js/core/diagnosis.js";

const LOCAL = "http://127.0.0.1:5573/";

for (const [page, server, browser, expected] of [
  ["http://localhost:30000", LOCAL, {}, undefined],
  ["https://table.example", LOCAL, { mayReachLocal: true }, undefined],
  ["https://table.example", LOCAL, {}, "localNetwork"],
  ["https://table.example", LOCAL, { isSafari: true, mayReachLocal: true }, "safari"],
  ["https://table.example", "http://turns.example/", {}, "mixedContent"],
  ["https://table.example", "https://turns.example/", {}, undefined],
  ["http://table.example:30000", LOCAL, {}, "insecurePage"],
  ["http://192.168.1.5:30000", "http://192.168.1.9:5573/", {}, undefined],
  ["chrome-extension://abc/", LOCAL, {}, undefined],
]) {
  test(`${page} to ${server} with ${JSON.stringify(browser)}: ${expected ?? "nothing in the way"}`, () => {
    assert.equal(likelyBlock(new URL(page), new URL(server), browser), expected);
  });
}
