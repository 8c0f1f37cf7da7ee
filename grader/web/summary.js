/* global required */

/** Sorts, searches and filters the class page's students. */
function manageStudents() {
  const table = required("#students", HTMLTableSectionElement);
  const find = required("#find", HTMLInputElement);
  const show = required("#show", HTMLSelectElement);
  const sort = required("#sort", HTMLSelectElement);
  const controls = [find, show, sort];

  /** @type {(text: string) => string} */
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const collator = new Intl.Collator(undefined, { numeric: true });
  const students = [...table.rows].map((row) => ({
    row,
    name: row.cells[0].textContent ?? "",
    words: folded(`${row.cells[0].textContent} ${row.dataset.also} ${row.lastElementChild?.textContent}`),
    score: Number(row.dataset.score || -1),
    tags: ["", ...(row.dataset.tags ?? "").split(" ")],
  }));

  function update() {
    const direction = { low: 1, high: -1 }[sort.value] ?? 0;
    students.sort((a, b) => direction * (a.score - b.score) || collator.compare(a.name, b.name));

    const wanted = folded(find.value).split(/\s+/);
    for (const { row, words, tags } of students) {
      row.hidden = !tags.includes(show.value) || !wanted.every((word) => words.includes(word));
    }

    table.replaceChildren(...students.map(({ row }) => row));
    const shown = students.filter(({ row }) => !row.hidden).length;
    required("#count", HTMLOutputElement).value = `${shown} of ${students.length}`;

    const filters = [show.value && show.selectedOptions[0].text, find.value && `"${find.value}"`].filter(Boolean);
    required("#filtered", HTMLElement).textContent =
      filters.length > 0 ? `Filtered by ${filters.join(" and ")}: ${shown} of ${students.length} students.` : "";
    history.replaceState(controls.map((control) => control.value), "");
  }

  // Back and a reload bring the history's entry with them.
  controls.forEach((control, index) => (control.value = history.state?.[index] ?? control.value));
  find.form?.addEventListener("input", update);
  find.form?.addEventListener("submit", (event) => event.preventDefault());
  update();
}

manageStudents();
