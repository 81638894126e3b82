// folds.js searches the findings of one concern. As in the markup, the first few are shown and the rest are folded.

class FoldedNotes {
  #first;
  #details;
  #unfolded;
  #drawnFor = { text: "", paperLimit: undefined };
  #matching;

  constructor(container) {
    this.#first = container.querySelector("ul");
    this.#details = container.querySelector("details");
    this.rows = this.#matching = [...container.querySelectorAll("li")];
    this.#unfolded = this.#first.children.length;
  }

  /** Draws the list for a view, and returns how many notes match. */
  show({ query, paperLimit }) {
    if (query.text === this.#drawnFor.text && paperLimit === this.#drawnFor.paperLimit) return this.#matching.length;
    this.#drawnFor = { text: query.text, paperLimit };
    this.#matching = this.rows.filter((note) => query.matches(note.textContent));
    this.#first.replaceChildren(...this.#matching.slice(0, this.#unfolded));
    if (this.#details) {
      const rest = this.#matching.slice(this.#unfolded, paperLimit);
      const stop = this.#matching.length > paperLimit && element("p", sayWherePrintingStops(paperLimit, this.#matching.length));
      this.#details.hidden = rest.length === 0;
      this.#details.replaceChildren(element("summary", `${digits.format(rest.length)} more`), element("ul", rest), stop || "");
    }
    return this.#matching.length;
  }
}
