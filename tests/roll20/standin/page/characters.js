import { pause } from "./dom.js";
import { Collection } from "./models.js";
import { load } from "./store.js";

/** Loads a character's attributes, which are empty until somebody asks. */
export class BackboneFirebase {
  constructor(attribs) {
    const loaded = pause(40).then(() => load(attribs, attribs.url));
    this.reference = { once: (_event, done) => loaded.then(done) };
  }
}

function relay(character, switches) {
  const channel = new MessageChannel();
  channel.port1.start();
  channel.port2.onmessage = ({ data: { type, requestId, property } }) => {
    const result = character.get("computed")[property];
    if (type !== "getComputed" || result === undefined || switches.silent_relay) return;
    channel.port2.postMessage({ type: "computedValue", requestId, result });
  };
  return { channel };
}

export function dressCharacter(character, switches) {
  const shortName = character.get("charactersheetname");
  character.attribs = Object.assign(new Collection(), { url: `attribs/${character.id}` });
  character.characterSheet = { shortName };
  character.view = shortName === "dnd2024byroll20" ? { headlessRelay: relay(character, switches) } : {};
  return character;
}
