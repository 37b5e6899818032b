// Added to a class page by batch_test.sh. It opens a student, searches, and leaves what it found in the
// title, as JSON.
"use strict";

const errors = [];
addEventListener("error", event => errors.push(event.message));
const opened = document.getElementById("doejane-101");
opened.open = true;
const box = document.querySelector("input");
box.value = "DOEJANE";
box.dispatchEvent(new Event("input"));

setTimeout(() => {
  document.title = JSON.stringify({
    errors,
    heading: document.querySelector("h1").textContent,
    bars: [...document.querySelectorAll(".column")].map(column => Number(column.textContent)).filter(Boolean),
    most_failed: document.querySelector(".checks tr").textContent,
    found: document.querySelectorAll("details:not([hidden])").length,
    tricks_as_elements: document.querySelectorAll("#trick").length,
    answer_and_rubric: opened.querySelector(".question").textContent,
  }).replaceAll("<", "\\u003c").replaceAll(">", "\\u003e");
}, 100);
