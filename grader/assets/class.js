// Lays out the class page: the tables about the whole class, and then the list of students.
"use strict";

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
  const scores = graded.map(percentage).sort((a, b) => a - b);
  const counts = Array.from({ length: 11 }, (_, bin) => scores.filter(score => Math.floor(score / 10) === bin).length);
  const mean = scores.reduce((sum, score) => sum + score) / scores.length;
  const median = (scores[(scores.length - 1) >> 1] + scores[scores.length >> 1]) / 2;
  const columns = counts.map(count => element("div", { className: "column" }, count ? `${count}` : "",
    element("div", { className: "bar", style: `height: ${120 * count / Math.max(...counts)}px` })));
  const ranges = counts.map((_, bin) => element("div", {}, `${10 * bin}`, element("span", { className: "range-end" }, bin < 10 ? `–${10 * bin + 9}` : "")));
  return [element("h2", {}, "Scores, as percentages"),
    element("p", { id: "averages" }, `Mean ${mean.toFixed(1)}%, median ${median.toFixed(1)}%, before any late penalty or mark by hand.`),
    element("div", { className: "histogram" }, ...columns, ...ranges)];
}

/** @param {Failure[]} failures of one check @returns {HTMLElement} */
function checkRow(failures) {
  const causes = groups(failures, failure => failure.cause).slice(0, 3)
    .map(same => element("div", {}, `${same.length} × ${same[0].cause || "No one cause fits; see their feedback."}`));
  return row(`${failures[0].id} ${failures[0].name}`, `${failures.length} failed`,
    element("div", { style: "width: 120px" }, element("div", { className: "bar", style: `width: ${100 * failures.length / graded.length}%` })),
    element("div", { className: "quiet" }, ...causes));
}

document.body.append(
  element("h1", {}, `Lab ${summary.lab}, ${head.name}: ${graded.length} of ${students.length} hand-ins have a mark`),
  element("p", { className: "quiet" }, "For staff only: this page has the rubric and the keys.", summary.shard ? " It is one shard of the class." : ""),
  ...table("To look at", [
    ...students.filter(student => student.score === null).map(student => row(label(student), element("span", { className: "fail" }, student.status), student.notes.join(" "))),
    ...graded.filter(student => student.doubt).map(student => row(label(student), scoreText(student), [student.doubt, ...student.notes].join(" ")))], "attention"),
  ...table("Files that could not be matched to a student", summary.unmatched.map(line => row(line)), "unmatched"),
  ...distribution(),
  ...table("Checks most failed, and their likely causes", groups(students.flatMap(student => student.failures), failure => failure.id).map(checkRow), "checks"),
  ...table("Identical files, apart from comments and spacing", summary.copies.map(copy =>
    row(copy.file, `identical to ${copySource(copy)}`, copy.students.map(folder => labels.get(folder)).join(", "))), "copies"),
  ...table("Changed marks", summary.changes.map(change => row(`run ${change.run}`, label(change), `${change.was} → ${change.now}`, change.what_changed))),
  ...studentList());
