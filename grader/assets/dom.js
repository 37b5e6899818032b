// Builds parts of a page. Strings become text nodes, so nothing that a student wrote is ever read as HTML.
"use strict";

/** @param {string} tag @param {Object} properties @param {...(Node|string)} children @returns {HTMLElement} */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {...(Node|string)} cells @returns {HTMLElement} */
function row(...cells) {
  return element("tr", {}, ...cells.map(cell => element("td", {}, cell)));
}

/** @param {string} title @param {?string} text @returns {HTMLElement[]} nothing, if there is no text */
function listing(title, text) {
  return text ? [element("h4", {}, title), element("pre", {}, text)] : [];
}
