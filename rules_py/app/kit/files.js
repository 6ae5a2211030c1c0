// Files that the reader picks, and is handed.

/** @param {File} file */
export function saveFile(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * A picked file, as an event for `files.py`.
 * @param {HTMLInputElement} picker
 */
export async function fileEvent(picker) {
  const [file, { into: argument, most }] = [picker.files?.[0], picker.dataset];
  if (!file) return undefined;
  const bytes = file.size > Number(most) ? undefined : file.arrayBuffer();
  // Otherwise the same file, once mended, could not be picked again.
  picker.value = "";
  if (!bytes) return { action: "bad-file", argument, value: "large" };
  try {
    return { action: "file", argument, value: new TextDecoder("utf-8", { fatal: true }).decode(await bytes) };
  } catch {
    return { action: "bad-file", argument, value: "unreadable" };
  }
}
