// Lays out the class page. The data is batch.json and the staff notes, and then each student's details.
"use strict";

/** @typedef {{id: string, name: string, cause: string}} Failure */
/** @typedef {{seed: number, quotes_seed: boolean, figures?: string, mystery?: {name: string, mistake: string, seen: string}}} Written */
/** @typedef {{student: string, lms_id: string, folder: string, status: string, score: ?number, seed: number, version: string,
 *             commit: string, borrowed?: string, flagged_late: boolean, doubt?: string, notes: string[], confinement?: {running: string[]},
 *             failures: Failure[], answers: ?string, written: ?Written}} Student */

const [head, ...details] = JSON.parse(document.getElementById("results").textContent);
const summary = head.summary;
/** @type {Student[]} */
const students = summary.marks.map((mark, i) => ({ ...mark, ...details[i] }));
const graded = students.filter(student => student.score !== null);

/** @param {{student: string, lms_id: string}} who @returns {string} */
function label(who) {
  return who.lms_id ? `${who.student} (${who.lms_id})` : who.student;
}

/** @param {string} title @param {Node[]} rows @param {string} className @returns {Node[]} nothing, if there are no rows */
function table(title, rows, className = "") {
  return rows.length ? [element("h2", {}, title), element("table", { className }, ...rows)] : [];
}

/** @template T @param {T[]} items @param {(item: T) => string} key @returns {T[][]} the largest first */
function groups(items, key) {
  const found = new Map();
  for (const item of items) (found.get(key(item)) ?? found.set(key(item), []).get(key(item))).push(item);
  return [...found.values()].sort((a, b) => b.length - a.length);
}

/** @returns {Node[]} */
function distribution() {
  if (!graded.length) return [];
  const scores = graded.map(student => student.score).sort((a, b) => a - b);
  const counts = Array.from({ length: 11 }, (_, bin) => scores.filter(score => Math.floor(score / 10) === bin).length);
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  const median = (scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2;
  const columns = counts.map(count => element("div", { className: "column" }, count ? `${count}` : "",
    element("div", { className: "bar", style: `height: ${120 * count / Math.max(...counts)}px` })));
  return [element("h2", {}, "Scores"), element("p", {}, `Mean ${mean.toFixed(1)}, median ${median}, before any late penalty or mark by hand.`),
    element("div", { className: "histogram" }, ...columns, ...counts.map((_, bin) => element("div", {}, bin < 10 ? `${10 * bin}–${10 * bin + 9}` : "100")))];
}

/** @param {Failure[]} failures of one check @returns {HTMLElement} */
function checkRow(failures) {
  const causes = groups(failures, failure => failure.cause).slice(0, 3)
    .map(same => element("div", {}, `${same.length} × ${same[0].cause || "No one cause fits; see their feedback."}`));
  return row(`${failures[0].id} ${failures[0].name}`, `${failures.length} failed`,
    element("div", { style: "width: 120px" }, element("div", { className: "bar", style: `width: ${100 * failures.length / graded.length}%` })),
    element("div", { className: "quiet" }, ...causes));
}

/** Splits a text at its numbered headings. The rest is under "".
 * @param {?string} text @param {RegExp} heading with the number as its group @returns {Map<string, string>} */
function byQuestion(text, heading) {
  const parts = new Map();
  let number = "";
  for (const line of (text ?? "").split("\n")) {
    number = line.match(heading)?.[1] ?? (/^#+ *mystery/i.test(line) ? "mystery" : number);
    parts.set(number, `${parts.get(number) ?? ""}${line}\n`);
  }
  return parts;
}

const rubric = byQuestion(head.staff_notes?.split(/^## /m).find(part => part.startsWith("Rubric"))?.replace(/^```.*\n/gm, ""), /^\*\*(\d+)\./);

/** @param {Student} student @returns {Node[]} */
function writtenAnswers(student) {
  if (student.answers === null) return [element("p", {}, "There are no written answers.")];
  const answers = byQuestion(student.answers, /^#+ *(\d+)/);
  const figures = byQuestion(student.written?.figures, /^## (\d+)/);
  const mystery = student.written?.mystery;
  const keys = new Map([...rubric].filter(([number]) => number).map(([number, text]) => [number, text.replaceAll("**", "")]));
  if (mystery) {
    const doubt = student.written.quotes_seed ? "" : `Their answers lack the seed ${student.written.seed}, so they may have been ` +
      "sent another mystery, under another name. Look in key.csv.\n\n";
    keys.set("mystery", `${doubt}${mystery.mistake}\n\n${mystery.seen}`);
  }
  const cell = (title, text) => text ? [element("div", {}, ...listing(title, text.trim()))] : [];
  return [...new Set([...answers.keys(), ...keys.keys()])].map(number => element("div", { className: "question" },
    ...cell("Their answer", answers.get(number) ?? "(none under this heading)"),
    ...cell(`Their code's figures, on seed ${student.written?.seed}`, number && figures.get(number)?.replace(/^.*\n/, "")),
    ...cell(number === "mystery" ? "The key" : "The rubric", keys.get(number))));
}

/** @param {Student} student @returns {HTMLElement} */
function studentDetails(student) {
  const facts = [`Seed ${student.seed}`, `course ${student.version}${student.commit ? ` (commit ${student.commit})` : ""}`,
    student.borrowed && `borrowing ${student.borrowed}`, student.confinement && `confinement: ${student.confinement.running.join(", ")}`];
  const link = element("a", { href: `feedback/${encodeURIComponent(student.folder)}.html` }, "Their feedback");
  return element("div", { className: "details" },
    element("p", {}, ...student.status === "broke" ? [] : [link, ". "], `${facts.filter(Boolean).join("; ")}.`),
    ...student.notes.map(note => element("p", {}, note)),
    ...listing("To give this mark again, with MARKS for this page's folder", student.score === null ? null :
      `build/netlab grade ${summary.lab} --from MARKS/students/${student.folder}/labs --seed ${student.seed}`),
    ...writtenAnswers(student));
}

/** Its details are made only when it is first opened. @param {Student} student @returns {HTMLElement} */
function studentEntry(student) {
  const remarks = [student.flagged_late && "late", student.notes.length && "has notes", student.failures.length && `fails ${student.failures.map(failure => failure.id).join(", ")}`];
  const entry = element("details", { id: student.folder }, element("summary", {},
    element("span", { className: "who" }, label(student)),
    element("span", { className: student.score === null ? "score fail" : "score" }, `${student.score ?? student.status}`),
    element("span", { className: "quiet" }, remarks.filter(Boolean).join("; "))));
  entry.addEventListener("toggle", () => entry.append(studentDetails(student)), { once: true });
  entry.open = decodeURIComponent(location.hash) === `#${student.folder}`;
  return entry;
}

const entries = students.map(studentEntry);
const labels = new Map(students.map(student => [student.folder, label(student)]));
const search = element("input", { type: "search", placeholder: "Find a student, or a check", ariaLabel: "Find" });
search.oninput = () => entries.forEach(entry => { entry.hidden = !entry.firstChild.textContent.toLowerCase().includes(search.value.toLowerCase()); });

document.body.append(
  element("h1", {}, `Lab ${summary.lab}, ${head.name}: ${graded.length} of ${students.length} hand-ins have a mark`),
  element("p", { className: "quiet" }, "For staff only: this page has the rubric and the keys.", summary.shard ? " It is one shard of the class." : ""),
  ...table("To look at", [
    ...students.filter(student => student.score === null).map(student => row(label(student), element("span", { className: "fail", style: "white-space: nowrap" }, student.status), student.notes.join(" "))),
    ...graded.filter(student => student.doubt).map(student => row(label(student), `${student.score}`, [student.doubt, ...student.notes].join(" "))),
    ...summary.unmatched.map(line => row("", "nobody's", line))]),
  ...distribution(),
  ...table("Checks most failed, and their likely causes", groups(students.flatMap(student => student.failures), failure => failure.id).map(checkRow), "checks"),
  ...table("The same but for comments and spacing", summary.copies.map(copy =>
    row(copy.file, copy.equals === "each other" ? "each other" : `the ${copy.equals}`, copy.students.map(folder => labels.get(folder)).join(", "))), "checks"),
  ...table("Changed marks", summary.changes.map(change => row(`run ${change.run}`, label(change), `${change.was} → ${change.now}`, change.what_changed))),
  element("h2", {}, "Students"), search, ...entries);
