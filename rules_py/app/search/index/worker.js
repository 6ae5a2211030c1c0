// Holds the index away from the page, so that neither loading it nor searching it delays a key. Its name is the index's
// address. It answers each query with what was found, or with nothing if the index could not be had.

import { Finder } from "./finder.js";

const loading = fetch(self.name)
  .then((response) => response.json())
  .then((index) => new Finder(index))
  .catch(() => undefined);

self.onmessage = async ({ data: { query, book } }) =>
  self.postMessage(await loading.then((finder) => finder?.find(query, book)).catch(console.warn));
