/** The part of `foundry.utils` that both versions have. */

const isPlain = (value) => value?.constructor === Object;

export function deepClone(value) {
  if (Array.isArray(value)) return value.map(deepClone);
  if (!isPlain(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, deepClone(inner)]));
}

export const duplicate = (value) => JSON.parse(JSON.stringify(value));

export const getProperty = (object, path) =>
  path ? path.split(".").reduce((inner, key) => inner?.[key], object) : undefined;

export const hasProperty = (object, path) => getProperty(object, path) !== undefined;

export function setProperty(object, path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((inner, key) => (inner[key] ??= {}), object)[last] = value;
  return true;
}

export function expandObject(value) {
  if (Array.isArray(value)) return value.map(expandObject);
  if (!isPlain(value)) return value;
  const expanded = {};
  for (const [path, inner] of Object.entries(value)) setProperty(expanded, path, expandObject(inner));
  return expanded;
}

export function mergeObject(original, other = {}, { inplace = true, performDeletions = false } = {}) {
  const target = inplace ? original : deepClone(original);
  for (const [key, value] of Object.entries(expandObject(other))) {
    if (performDeletions && key.startsWith("-=")) delete target[key.slice(2)];
    else if (!isPlain(value)) target[key] = value;
    else target[key] = mergeObject(isPlain(target[key]) ? target[key] : {}, value, { performDeletions });
  }
  return target;
}

export const isEmpty = (value) =>
  value == null || (typeof value === "object" && (value.size ?? Object.keys(value).length) === 0);

export function objectsEqual(a, b) {
  if (!a || !b || typeof a !== "object" || typeof b !== "object") return a === b;
  const keys = Object.keys(a);
  const alike = Array.isArray(a) === Array.isArray(b) && keys.length === Object.keys(b).length;
  return alike && keys.every((key) => objectsEqual(a[key], b[key]));
}

/** What in `other` would change `original`. */
export function diffObject(original, other) {
  const changes = {};
  for (const [key, value] of Object.entries(other)) {
    if (key.startsWith("-=")) {
      if (key.slice(2) in original) changes[key] = value;
    } else if (isPlain(value) && isPlain(original[key])) {
      const inner = diffObject(original[key], value);
      if (!isEmpty(inner)) changes[key] = inner;
    } else if (!objectsEqual(original[key], value)) changes[key] = value;
  }
  return changes;
}

export function randomID(length = 16) {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => (byte % 36).toString(36)).join("");
}

export function debounce(callback, delay) {
  let timer;
  return function (...args) {
    clearTimeout(timer);
    timer = setTimeout(() => callback.apply(this, args), delay);
  };
}

export const isNewerVersion = (a, b) => String(a).localeCompare(String(b), "en", { numeric: true }) > 0;

/** A Map that iterates over its values. */
export class Collection extends Map {
  [Symbol.iterator]() {
    return this.values();
  }

  get contents() {
    return [...this.values()];
  }

  get(id, { strict = false } = {}) {
    if (strict && !this.has(id)) throw new Error(`"${id}" does not exist in the collection.`);
    return super.get(id);
  }

  getName(name) {
    return this.find((entry) => entry.name === name);
  }

  toJSON() {
    return this.contents;
  }
}

for (const method of ["filter", "find", "forEach", "map", "reduce", "some"]) {
  Collection.prototype[method] = function (...args) {
    return this.contents[method](...args);
  };
}
