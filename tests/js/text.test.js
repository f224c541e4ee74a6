import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../plugin-js/", import.meta.url);
const read = (path) => readFileSync(new URL(path, root), "utf8");

test("every piece of interface text that the code asks for is in the language file", () => {
  const english = JSON.parse(read("core/lang/en.json")).TURNWRIGHT;
  const source = readdirSync(root, { recursive: true }).filter((path) => path.endsWith(".js")).map(read).join("\n");
  const keys = [...source.matchAll(/(?:\bt\("|"TURNWRIGHT\.)([\w.]+)"/g)].map(([, key]) => key);
  assert.ok(keys.length > 40);
  const missing = keys.filter((key) => typeof key.split(".").reduce((part, name) => part?.[name], english) !== "string");
  assert.deepEqual(missing, []);
});
