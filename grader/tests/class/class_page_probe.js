// Added to a class page by class_page_test.sh. It uses the page as a marker would, and leaves what it found in the
// title, as JSON.
"use strict";

/** @type {string[]} */
const errors = [];
addEventListener("error", event => errors.push(event.message));

/** @param {string} selector @param {ParentNode} parent @returns {string[]} */
function texts(selector, parent = document) {
  return [...parent.querySelectorAll(selector)].map(node => node.textContent);
}

/** Sets a control. @param {string} selector @param {string} value @returns {string} the students who are then shown */
function shownAfter(selector, value) {
  const control = document.querySelector(selector);
  control.value = value;
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type));
  return [...document.querySelectorAll("details")].filter(node => node.offsetHeight > 0).map(node => node.id.replace(/.*-/, "")).join(" ");
}

/** A headless window cannot be as narrow as a phone, but a frame can.
 * @param {number} width @returns {{overflow: number, narrowest_text: number}} in pixels */
function layoutAt(width) {
  const frame = document.createElement("iframe");
  frame.style = `width: ${width}px; height: 800px; border: 0`;
  const copies = [...document.querySelectorAll("style, body > :not(script, iframe)")].map(node => node.cloneNode(true));
  document.body.append(frame);
  const page = frame.contentDocument;
  page.body.append(...copies);
  return {
    overflow: page.body.scrollWidth - page.body.clientWidth,
    narrowest_text: Math.min(...[...page.querySelectorAll("td:last-child, pre")].map(node => node.offsetWidth)),
  };
}

const queries = ["ZOE", "zoë", "lukasz", "oneil", "smooths-and-follows", "Smooths and", "0.6", "0.60", "identical", "zoe identical", "no such"];
const found = Object.fromEntries(queries.map(query => [query, shownAfter("input", query)]));
shownAfter("input", "");
const sorted = Object.fromEntries(["lowest", "highest", "name"].map(order => [order, shownAfter("select", order)]));
for (const node of document.querySelectorAll("details")) node.open = true;

setTimeout(() => {
  const opened = document.querySelector("details[id$='-1']");
  document.title = JSON.stringify({
    errors, found, sorted,
    bars: texts(".column").map(Number),
    averages: texts("#averages")[0],
    rows: texts("summary"),
    copies: texts(".copies tr"),
    headings: texts("h2"),
    command: texts("pre", opened)[0],
    questions: Object.fromEntries([...opened.querySelectorAll("[data-question]")].map(node => [node.dataset.question, texts("pre", node)])),
    tricks_as_elements: document.querySelectorAll("#trick").length,
    phone: layoutAt(390),
  }).replace(/[<>&]/g, mark => `\\u00${mark.charCodeAt(0).toString(16)}`);
}, 100);
