import { CONFIG } from "./globals.js";
import { getProperty } from "./utils.js";

const loadedFaces = [];
let hand = null;

export const loadDice = (faces) => loadedFaces.push(...faces);

export function holdDice() {
  hand ??= Promise.withResolvers();
}

export function releaseDice() {
  hand?.resolve();
  hand = null;
}

function throwDie(faces) {
  const result = loadedFaces.shift() ?? 1 + Math.floor(Math.random() * faces);
  if (result < 1 || result > faces) throw new Error(`A d${faces} was loaded to show ${result}.`);
  return { result, active: true };
}

export class Roll {
  dice = [];
  total = undefined;
  _evaluated = false;

  constructor(formula, data = {}, options = {}) {
    if (typeof formula !== "string") throw new Error("A roll's formula must be a string.");
    this.formula = formula.replace(/@([\w.]+)/g, (_match, path) => getProperty(data, path) ?? 0);
    this.options = options;
  }

  static fromData(data) {
    return Object.assign(new this(data.formula), data);
  }

  async evaluate() {
    if (this._evaluated) throw new Error("This Roll has already been evaluated.");
    this._evaluated = true;
    await hand?.promise;
    const sum = this.formula.replace(/\[.*?\]|\s/g, "").replaceAll("+-", "-");
    this.total = sum.split(/(?=[+-])/).reduce((total, term) => total + this.#valueOf(term), 0);
    return this;
  }

  #valueOf(term) {
    const match = /^([+-]?)(\d*)d(\d+)$/i.exec(term);
    if (!match) {
      if (Number.isNaN(Number(term))) throw new Error(`The stand-in cannot roll "${term}".`);
      return Number(term);
    }
    const [number, faces] = [Number(match[2] || 1), Number(match[3])];
    const results = Array.from({ length: number }, () => throwDie(faces));
    const values = results.map(({ result }) => result);
    const total = values.reduce((sum, value) => sum + value, 0);
    this.dice.push({ number, faces, results, values, total });
    return match[1] === "-" ? -total : total;
  }

  async toMessage(data = {}, { rollMode, create = true } = {}) {
    if (!this._evaluated) await this.evaluate();
    const ChatMessage = CONFIG.ChatMessage.documentClass;
    const message = { content: String(this.total), ...data, rolls: [this] };
    if (rollMode) ChatMessage.applyRollMode(message, rollMode);
    return create ? ChatMessage.create(message) : message;
  }
}
