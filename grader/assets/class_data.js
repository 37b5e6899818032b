// The data of the class page: batch.json, the questions and their rubric, and then each student's details.
"use strict";

/** @typedef {Object<string, string>} Sections text by question; what comes before the first one has the key "" */
/** @typedef {{id: string, name: string, cause: string}} Failure */
/** @typedef {{seed: number, quotes_seed: boolean, figures: Sections, mystery?: {name: string, mistake: string, seen: string}}} Written */
/** @typedef {{file: string, equals: string, students: string[]}} Copy */
/** @typedef {{student: string, lms_id: string, folder: string, status: string, score: ?number, max_score: number, seed: number,
 *             version: string, commit: string, borrowed?: string, flagged_late: boolean, doubt?: string, notes: string[],
 *             confinement?: {running: string[]}, failures: Failure[], answers: ?Sections, written: ?Written}} Student */

/** @type {[{summary: Object, name: string, questions: string[], rubric: ?Sections}, ...Object]} */
const [head, ...details] = JSON.parse(document.getElementById("results").textContent);
const summary = head.summary;
/** @type {Student[]} */
const students = summary.marks.map((mark, i) => ({ ...mark, ...details[i] }));
const graded = students.filter(student => student.score !== null);

/** @param {{student: string, lms_id: string}} who @returns {string} */
function label(who) {
  return who.lms_id ? `${who.student} (${who.lms_id})` : who.student;
}

/** @type {Map<string, string>} by folder */
const labels = new Map(students.map(student => [student.folder, label(student)]));

/** @param {Student} student who has a score @returns {number} */
function percentage(student) {
  return 100 * student.score / student.max_score;
}

/** @param {Student} student who has a score @returns {string} such as "45/60 (75%)". It is rounded down, as in the histogram. */
function scoreText(student) {
  const fraction = `${student.score}/${student.max_score}`;
  return student.max_score === 100 ? fraction : `${fraction} (${Math.floor(percentage(student))}%)`;
}

/** @param {Copy} copy @returns {string} */
function copySource(copy) {
  return copy.equals === "each other" ? "each other" : `the ${copy.equals} solution`;
}
