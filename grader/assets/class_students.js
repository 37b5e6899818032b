// The class page's list of students, with its search and its sorting.
"use strict";

/** @typedef {{student: Student, node: HTMLElement, text: string}} Entry where `text` is what the search looks in */

/** Letters that Unicode does not decompose into a base letter and an accent. @type {Object<string, string>} */
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ħ: "h", ı: "i", ς: "σ" };

/** Removes case, accents and apostrophes, and turns hyphens into spaces. @param {string} text @returns {string} */
function searchForm(text) {
  return text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "")
    .replace(/\p{L}/gu, letter => PLAIN_LETTERS[letter] ?? letter).replace(/[\s\p{Pd}_,;()]+/gu, " ").trim();
}

/** Each word of the query must be found. A check's id must be whole, so that 7.1 does not find 7.10.
 * @param {Entry} entry @param {string[]} words @returns {boolean} */
function matches(entry, words) {
  return words.every(word => /^\d+\.\d+$/.test(word) ? entry.student.failures.some(failure => failure.id === word) : entry.text.includes(word));
}

/** @param {Student} student @returns {string | undefined} */
function mysteryKey(student) {
  const mystery = student.written?.mystery;
  if (!mystery) return undefined;
  const doubt = student.written.quotes_seed ? "" : `Their answers lack the seed ${student.written.seed}, so they may have been ` +
    "sent another mystery, under another name. Look in key.csv.\n\n";
  return `${doubt}${mystery.mistake}\n\n${mystery.seen}`;
}

/** @param {string} title @param {string | undefined} text @returns {HTMLElement[]} nothing, if there is no text */
function questionCell(title, text) {
  return text?.trim() ? [element("div", {}, ...listing(title, text.replace(/^\s*\n/, "").trimEnd()))] : [];
}

/** @param {Student} student @param {string} key of a question, or "" @returns {HTMLElement[]} */
function questionRow(student, key) {
  const answer = student.answers[key];
  const guide = key === "mystery" ? mysteryKey(student) : head.rubric?.[key]?.replaceAll("**", "");
  if (!answer && !guide) return [];
  const missing = key && "No heading for this question was found. The answer may be under another heading.";
  const row = element("div", { className: key ? "question" : "introduction" },
    ...questionCell(key ? "Their answer" : "Their text before the first question", answer ?? missing),
    ...questionCell(`Their code's figures, on seed ${student.written?.seed}`, key && student.written?.figures[key]?.replace(/^.*\n/, "")),
    ...questionCell(key === "mystery" ? "The key" : "The rubric", guide));
  row.dataset.question = key;
  return [row];
}

/** @param {Student} student @returns {HTMLElement} */
function studentDetails(student) {
  const facts = [`Seed ${student.seed}`, `course ${student.version}${student.commit ? ` (commit ${student.commit})` : ""}`,
    student.borrowed && `borrowing ${student.borrowed}`, student.confinement && `confinement: ${student.confinement.running.join(", ")}`];
  const link = element("a", { href: `feedback/${encodeURIComponent(student.folder)}.html` }, "Their feedback");
  const failed = student.failures.map(failure => `${failure.id} ${failure.name}`).join(", ");
  return element("div", { className: "details" },
    element("p", {}, ...student.status === "broke" ? [] : [link, ". "], `${facts.filter(Boolean).join("; ")}.`),
    ...[failed && `Failed checks: ${failed}.`, ...student.notes].filter(Boolean).map(note => element("p", {}, note)),
    ...listing("To give this mark again, with MARKS for this page's folder", student.score === null ? null :
      `build/netlab grade ${summary.lab} --from MARKS/students/${student.folder}/labs --seed ${student.seed} --course MARKS/policy.ini`),
    ...student.answers === null ? [element("p", {}, "There are no written answers.")] : ["", ...head.questions].flatMap(key => questionRow(student, key)));
}

/** The other students are counted and not named, so that a search for a name finds one row.
 * @param {Student} student @returns {string[]} */
function copyRemarks(student) {
  return summary.copies.filter(copy => copy.students.includes(student.folder)).map(copy => {
    const others = copy.students.length - 1;
    const source = copy.equals !== "each other" ? copySource(copy) : others === 1 ? "another student's" : `${others} other students'`;
    return `${copy.file} identical to ${source}`;
  });
}

/** Its details are made only when it is first opened. @param {Student} student @returns {Entry} */
function studentEntry(student) {
  const remarks = [student.flagged_late && "late", student.notes.length && "has notes", ...copyRemarks(student),
    student.failures.length && `fails ${student.failures.map(failure => failure.id).join(", ")}`].filter(Boolean).join("; ");
  const score = student.score === null ? student.status : scoreText(student);
  const node = element("details", { id: student.folder }, element("summary", {},
    element("span", { className: "who" }, label(student)),
    element("span", { className: student.score === null ? "score fail" : "score" }, score),
    element("span", { className: "remarks quiet" }, remarks)));
  node.addEventListener("toggle", () => node.append(studentDetails(student)), { once: true });
  node.open = location.hash === `#${encodeURI(student.folder)}`;
  const words = [label(student), student.score === null ? score : "", remarks, ...student.failures.map(failure => failure.name)];
  return { student, node, text: searchForm(words.join(" ")) };
}

const collator = new Intl.Collator(undefined, { numeric: true });

/** @param {Student} a @param {Student} b @returns {number} */
function byName(a, b) {
  return collator.compare(label(a), label(b));
}

/** Students with no score come last in either direction.
 * @param {1 | -1} direction @returns {(a: Student, b: Student) => number} */
function byScore(direction) {
  return (a, b) => Number(a.score === null) - Number(b.score === null) ||
    (a.score === null ? 0 : direction * (percentage(a) - percentage(b))) || byName(a, b);
}

/** @type {{value: string, text: string, compare: (a: Student, b: Student) => number}[]} */
const ORDERS = [
  { value: "name", text: "Name", compare: byName },
  { value: "lowest", text: "Score, lowest first", compare: byScore(1) },
  { value: "highest", text: "Score, highest first", compare: byScore(-1) },
];

/** @returns {HTMLElement[]} */
function studentList() {
  const entries = students.map(studentEntry);
  const list = element("div", {});
  const count = element("output", { className: "quiet" });
  const search = element("input", { type: "search", placeholder: "Find a student or a failed check", ariaLabel: "Find" });
  const order = element("select", {}, ...ORDERS.map(({ value, text }) => element("option", { value }, text)));
  search.oninput = () => {
    const words = searchForm(search.value).split(" ");
    for (const entry of entries) entry.node.hidden = !matches(entry, words);
    count.value = `${entries.filter(entry => !entry.node.hidden).length} of ${entries.length}`;
  };
  order.onchange = () => {
    const { compare } = ORDERS[order.selectedIndex];
    list.append(...entries.sort((a, b) => compare(a.student, b.student)).map(entry => entry.node));
  };
  search.oninput();
  order.onchange();
  return [element("h2", {}, "Students"), element("div", { className: "controls" }, search, element("label", {}, "Sort by ", order), count), list];
}
