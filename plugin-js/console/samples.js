/** @import { Setup } from "./server.js" */

/** @typedef {Setup & { title: string, blurb: string }} Sample */

const NAMES = ["ogre-bridge", "goblin-ambush", "barrow", "rooftops"];

/** @returns {Promise<Sample[]>} */
export function loadSamples() {
  return Promise.all(NAMES.map(async (name) => (await fetch(`console/samples/${name}.json`)).json()));
}
