// A notebook as a reader takes it away. Only the page knows the site's address, so the build cannot write this.

import { saveFile } from "./files.js";
import { root, say } from "./site.js";

/** @typedef {{cell_type: string, source: string | string[], id?: string, metadata: object}} Cell */

/** The same address after every build, so that a notebook which was taken earlier still finds it. */
const WHEEL = "assets/rules_py-0-py3-none-any.whl";

/** The first cell of any notebook that leaves the site. It installs the engine and this site's books. */
export function installCell() {
  const why = say(
    "Installs this site's rules. It needs Python 3.11 or later.",
    "本サイトのルールをインストールします。Python 3.11以降が必要です。",
  );
  // %pip hands its line to a shell, having filled in any `$name`.
  const address = new URL(WHEEL, root).href.replace(/[$&'()*;!|^]/g, (it) => `%${it.charCodeAt(0).toString(16)}`);
  const source = `# ${why}\n%pip install --quiet --force-reinstall ${address}`;
  return { cell_type: "code", id: "install", metadata: {}, source, execution_count: null, outputs: [] };
}

/**
 * Hands the reader a notebook, with the cell that installs what it needs put first.
 * @param {string} name
 * @param {{cells: Cell[], nbformat_minor: number}} notebook
 */
export function saveNotebook(name, notebook) {
  // Before format 4.5, a cell may have no id.
  const first = { ...installCell(), ...(notebook.nbformat_minor < 5 && { id: undefined }) };
  const cells = [first, ...notebook.cells.filter((cell) => cell.id !== "install")];
  saveFile(new File([JSON.stringify({ ...notebook, cells }, null, 1)], name, { type: "application/x-ipynb+json" }));
}
