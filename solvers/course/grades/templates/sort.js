"use strict";
// A click on a heading sorts its table by that column, and a second click turns the order round.
const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const numeric = heading.classList.contains("number");
  const keyed = [...body.rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    return [numeric ? Number(cell.dataset.key) : cell.textContent, row];
  });
  keyed.sort(([a], [b]) => sign * (numeric ? a - b : collator.compare(a, b)));
  body.replaceChildren();
  for (const [, row] of keyed) body.append(row);
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
}

for (const heading of document.querySelectorAll("th")) {
  if (!heading.textContent) continue;
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading));
  heading.append(button);
}
