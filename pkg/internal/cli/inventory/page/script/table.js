// table.js sorts and filters a table, and draws only as many of its rows as the reader has asked for.

/** A search. Something matches if one of its texts has all the words, so "group pay" finds "Group payments". */
class Query {
  #words;
  #known = new Map();

  constructor(typed) {
    this.text = typed.trim();
    this.#words = this.text.toLowerCase().split(/\s+/);
  }

  /** The answers are kept, since thousands of rows have the same texts. */
  matches = (text) => {
    let found = this.#known.get(text);
    if (found === undefined) {
      const lower = text.toLowerCase();
      found = this.#words.every((word) => lower.includes(word));
      this.#known.set(text, found);
    }
    return found;
  };
}

const collator = new Intl.Collator("en", { numeric: true });

/** Compares two keys of one column. A row without a key comes last in either direction. */
function compareKeys(a, b, direction) {
  if (a === "" || b === "") return (a === "") - (b === "");
  return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
}

/**
 * The rows can be anything. The options say how to get at them:
 *   draw(row, view)    returns its <tr>;
 *   key(row, column)   returns the number or string by which it is sorted;
 *   texts(row)         returns the strings in which a search looks;
 *   limit              is how many rows are shown at first.
 * A view is { query, onPaper }. On paper it may have a paperLimit, which is the most rows to print.
 */
class Table {
  #options;
  #limit;
  #footer;
  #matching;
  /** Is { column, direction }, or null for the report's own order. */
  order = null;
  view = { query: new Query(""), onPaper: false };

  constructor(table, rows, options) {
    this.table = table;
    this.rows = this.#matching = rows;
    this.#options = options;
    this.#limit = options.limit;
    this.#footer = element("p.rest");
    table.after(this.#footer);
    for (const heading of table.tHead.rows[0].cells) {
      if (heading.hasAttribute("data-unsorted")) continue;
      heading.replaceChildren(button("button.sort", heading.textContent, () => this.#sortBy(heading)));
    }
  }

  /** Draws the table for a view, and returns how many rows match. */
  show(view) {
    if (view.query.text !== this.view.query.text) {
      this.#limit = this.#options.limit;
      this.#matching = view.query.text ? this.rows.filter((row) => this.#options.texts(row).some(view.query.matches)) : this.rows;
    }
    this.view = view;
    this.draw();
    return this.#matching.length;
  }

  /** Returns the rows in the order in which they are shown. */
  arrange() {
    if (!this.order) return this.#matching;
    const { column, direction } = this.order;
    return this.#matching
      .map((row) => ({ row, key: this.#options.key(row, column) }))
      .sort((a, b) => compareKeys(a.key, b.key, direction))
      .map(({ row }) => row);
  }

  draw() {
    const rows = this.arrange();
    const shown = rows.slice(0, this.view.onPaper ? this.view.paperLimit : this.#limit);
    const drawn = document.createDocumentFragment();
    for (const row of shown) drawn.append(this.#options.draw(row, this.view));
    this.table.tBodies[0].replaceChildren(drawn);
    this.#offerRest(shown.length, rows.length);
  }

  #offerRest(shown, all) {
    const step = 100;
    const offer = (label, limit) =>
      button("button", label, () => {
        this.#limit = limit;
        this.draw();
        // The button is gone now, so the keyboard goes on from the first new row.
        const next = this.table.tBodies[0].rows[shown];
        next.tabIndex = -1;
        next.focus();
      });
    this.#footer.replaceChildren();
    if (shown === all) return;
    if (this.view.onPaper) return this.#footer.append(sayWherePrintingStops(shown, all));
    this.#footer.append(`Showing ${digits.format(shown)} of ${count(all, "row")}. `);
    if (all - shown > step) this.#footer.append(offer(`Show ${step} more`, shown + step), " ");
    this.#footer.append(offer("Show all", Infinity));
  }

  /** The first press sorts, the second reverses, and the third brings back the report's own order. */
  #sortBy(heading) {
    const column = heading.cellIndex;
    const first = heading.dataset.first === "descending" ? -1 : 1;
    if (this.order?.column !== column) {
      this.order = { column, direction: first };
    } else {
      this.order = this.order.direction === first ? { column, direction: -first } : null;
    }
    for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
    if (this.order) heading.setAttribute("aria-sort", this.order.direction > 0 ? "ascending" : "descending");
    this.draw();
  }
}

function sayWherePrintingStops(shown, all) {
  return element("b", `Only the first ${digits.format(shown)} of ${count(all, "row")} are printed. For the rest, search first, or tick “Print every row”.`);
}

/** Returns the options for a table whose rows are already in the markup. */
function writtenRows(limit) {
  return {
    limit,
    draw: (tr) => tr,
    texts: (tr) => [...tr.cells].map((cell) => cell.textContent),
    key: writtenKey,
  };
}

function writtenKey(tr, column) {
  const cell = tr.cells[column];
  const key = cell.dataset.key;
  if (key === undefined) return (cell.querySelector("a") ?? cell).textContent;
  return key === "" ? "" : Number(key);
}

/**
 * Appends a table that has no markup yet. A column is { title, draw(row, view), key(row) }. It may also have texts(row),
 * if a search should look in more than its key, and isNumber.
 */
function appendTable(parent, label, columns, rows, limit) {
  const headings = columns.map((column) => {
    const heading = element(column.isNumber ? "th.number" : "th", column.title);
    if (column.isNumber) heading.dataset.first = "descending";
    return heading;
  });
  const table = element("table.listing", element("thead", element("tr", headings)), element("tbody"));
  table.setAttribute("aria-label", label);
  parent.append(element("div.card", table));

  const cell = (column, row, view) => {
    const made = element(column.isNumber ? "td.number" : "td", column.draw(row, view));
    made.dataset.label = column.title;
    return made;
  };
  return new Table(table, rows, {
    limit,
    draw: (row, view) => element("tr", columns.map((column) => cell(column, row, view))),
    key: (row, i) => columns[i].key(row),
    texts: (row) => [].concat(...columns.map((column) => column.texts?.(row) ?? (column.isNumber ? [] : column.key(row)))),
  });
}
