// Elements made in the page. A string among the children is only ever text.

/**
 * @param {string} name
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(name, className, ...children) {
  const element = Object.assign(document.createElement(name), className && { className });
  element.append(...children);
  return element;
}
