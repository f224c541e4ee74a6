// The campaign's shared data: records by path, kept across reloads and passed to the other tabs.
import { Model } from "./models.js";

const channel = new BroadcastChannel("standin");
const watchers = [];
const tell = (path, record) => watchers.forEach((watch) => watch(path, record));
const folderOf = (path) => path.slice(0, path.lastIndexOf("/"));
channel.onmessage = ({ data }) => tell(...data);

export const read = (path) => JSON.parse(localStorage.getItem(path));

export const list = (folder) =>
  Object.keys(localStorage)
    .filter((path) => folderOf(path) === folder)
    .sort()
    .map(read);

/** A null record deletes. */
export function write(path, record) {
  if (record) localStorage.setItem(path, JSON.stringify(record));
  else localStorage.removeItem(path);
  channel.postMessage([path, record]);
  tell(path, record);
}

export function watch(folder, handler) {
  watchers.push((path, record) => folderOf(path) === folder && handler(record, path.slice(folder.length + 1)));
}

/** Fills a collection from a folder and keeps it in step. */
export function load(collection, folder, dress = (model) => model) {
  const build = (record) => dress(new Model(record, (saved) => write(`${folder}/${record.id}`, saved)));
  watch(folder, (record, id) => {
    const known = collection.get(id);
    if (known && record) known.set(record);
    else if (known) collection.remove(known);
    else if (record) collection.add(build(record));
  });
  collection.reset(list(folder).map(build));
}
