import { Roll } from "./dice.js";
import { Document } from "./document.js";
import { escapeHTML, jQueryLike, parseHTML } from "./dom.js";
import { game, isV13, ui } from "./globals.js";
import { Hooks } from "./hooks.js";

export class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static collectionName = "messages";
  static fields = {
    author: null,
    content: "",
    flavor: "",
    speaker: {},
    style: 0,
    whisper: [],
    blind: false,
    rolls: [],
  };

  static getSpeaker({ actor, token, alias } = {}) {
    const name = alias ?? token?.name ?? actor?.name ?? game.user.name;
    return { actor: (actor ?? token?.actor)?.id ?? null, token: token?.id ?? null, alias: name };
  }

  static getWhisperRecipients(name) {
    return game.users.filter((user) => (name.toUpperCase() === "GM" ? user.isGM : user.name === name));
  }

  static applyRollMode(data, mode) {
    const gms = this.getWhisperRecipients("GM").map(({ id }) => id);
    data.whisper = { gmroll: gms, blindroll: gms, selfroll: [game.userId] }[mode] ?? [];
    data.blind = mode === "blindroll";
    return data;
  }

  static async createDocuments(rows, options) {
    const signed = (row) => ({ author: game.userId, ...row, whisper: row.whisper?.map((to) => to.id ?? to) });
    return super.createDocuments(rows.map(signed), options);
  }

  static validate({ rolls = [] }) {
    if (rolls.some((roll) => roll.total === undefined)) throw new Error("A message's rolls must be evaluated.");
  }

  prepareDerivedData() {
    this.author = game.users.get(this._source.author);
    this.rolls = this._source.rolls.map((roll) => Roll.fromData(roll));
  }

  get isRoll() {
    return this.rolls.length > 0;
  }

  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.userId) || (this.author.isSelf && !this.blind);
  }

  /** Others see that a private roll was made, though not what it was. */
  get visible() {
    return this.isContentVisible || this.isRoll;
  }

  _onCreate() {
    ui.chat.render();
  }

  _onUpdate() {
    ui.chat.render();
  }

  _onDelete() {
    ui.chat.render();
  }
}

function drawMessage(message) {
  const shown = message.isContentVisible;
  const element = parseHTML(`
    <li class="chat-message message ${message.whisper.length ? "whisper" : ""}" data-message-id="${message.id}">
      <header class="message-header">
        <h4 class="message-sender">${escapeHTML((shown && message.speaker.alias) || message.author.name)}</h4>
        <span class="flavor-text">${shown ? message.flavor : "privately rolled some dice"}</span>
      </header>
      <div class="message-content">${shown ? message.content : "???"}</div>
    </li>`);
  if (isV13()) Hooks.callAll("renderChatMessageHTML", message, element, {});
  else Hooks.callAll("renderChatMessage", message, jQueryLike(element), {});
  return element;
}

export const chatLog = {
  render() {
    const shown = game.messages.filter(({ visible }) => visible);
    document.querySelector("#chat-log").replaceChildren(...shown.map(drawMessage));
  },
};
