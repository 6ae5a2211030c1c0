// Answers queries from a built site's index, as its search worker does. Each line in is [language, query, book being
// read], and each line out is what was found.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Finder } from "../rules_py/app/search/index/finder.js";

const finders = new Map();
for await (const line of createInterface({ input: process.stdin })) {
  const [lang, query, book] = JSON.parse(line);
  const file = join(process.argv[2], lang === "en" ? "" : lang, "search.json");
  if (!finders.has(lang)) finders.set(lang, new Finder(JSON.parse(readFileSync(file, "utf8"))));
  console.log(JSON.stringify(finders.get(lang).find(query, book)));
}
