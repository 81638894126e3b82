// folds.js searches the findings of one concern. As in the markup, the first few are shown and the rest are folded.

class FoldedNotes {
  #first;
  #details;
  #notes;
  #unfolded;
  #searchedFor = "";
  #matching;

  constructor(container) {
    this.#first = container.querySelector("ul");
    this.#details = container.querySelector("details");
    this.#notes = this.#matching = [...container.querySelectorAll("li")];
    this.#unfolded = this.#first.children.length;
  }

  /** Draws the list for a view, and returns how many notes match. */
  show({ query }) {
    if (query.text === this.#searchedFor) return this.#matching.length;
    this.#searchedFor = query.text;
    this.#matching = this.#notes.filter((note) => query.matches(note.textContent));
    this.#first.replaceChildren(...this.#matching.slice(0, this.#unfolded));
    if (this.#details) {
      const rest = this.#matching.slice(this.#unfolded);
      this.#details.hidden = rest.length === 0;
      this.#details.querySelector("summary").textContent = `${digits.format(rest.length)} more`;
      this.#details.querySelector("ul").replaceWith(element("ul", rest));
    }
    return this.#matching.length;
  }
}
