// A text cell's Markdown. It may come from a stranger's link, so its HTML stays text, and nothing in it is fetched.

import MarkdownIt from "markdown-it";

const markdown = new MarkdownIt({ html: true });
const { rules } = markdown.renderer;
const { escapeHtml } = markdown.utils;

// HTML is parsed only to leave out its comments, in which a lesson keeps its marks for the site.
rules.html_block = rules.html_inline = (tokens, at) => escapeHtml(tokens[at].content.replace(/<!--.*?-->/gs, ""));
rules.image = (tokens, at) => escapeHtml(tokens[at].content);
rules.link_open = (tokens, at) => {
  const href = String(tokens[at].attrGet("href"));
  // Any other was written for the place where the notebook once lay.
  return /^https?:\/\//i.test(href) ? `<a href="${escapeHtml(href)}" target="_blank" rel="noreferrer">` : "<a>";
};

/** @param {string} text */
export const rendered = (text) => markdown.render(text);
