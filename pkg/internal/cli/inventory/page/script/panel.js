// panel.js shows the details of one thing over the overview. The address has its anchor, so the browser's Back works.

class Panel {
  static #limit = 10;
  #dialog = document.getElementById("panel");
  #title = document.getElementById("panel-title");
  #content = document.getElementById("panel-content");
  #estate;
  /** Has a function for each piece of the details, which draws that piece for a view. */
  #pieces = [];
  #query = new Query("");

  constructor(estate) {
    this.#estate = estate;
    document.addEventListener("click", (event) => this.#follow(event));
    window.addEventListener("popstate", () => this.#showAddress());
    this.#dialog.querySelector(".close").addEventListener("click", () => this.#dialog.close());
    this.#dialog.addEventListener("close", () => {
      if (!this.isOpen && this.#addressed()) history.pushState(null, "", location.href.split("#")[0]);
    });
    this.#showAddress();
  }

  get isOpen() {
    return this.#dialog.open;
  }

  draw(onPaper) {
    for (const draw of this.#pieces) draw({ query: this.#query, onPaper });
  }

  #addressed() {
    return this.#estate.byAnchor.get(location.hash.slice(1));
  }

  #follow(event) {
    // A click on the backdrop has the dialog itself as its target.
    if (event.target === this.#dialog) return this.#dialog.close();
    const hash = event.target.closest("a")?.hash;
    const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!hash || wantsNewTab || !this.#estate.byAnchor.has(hash.slice(1))) return;
    event.preventDefault();
    history.pushState(null, "", hash);
    this.#showAddress();
  }

  #showAddress() {
    const thing = this.#addressed();
    if (!thing) return this.#dialog.close();
    const { title, facts, parts } = Details[thing.kind](thing, this.#estate);
    this.#title.textContent = title;
    this.#content.replaceChildren();
    this.#pieces = [];
    this.#query = new Query("");
    this.#addFacts(facts);
    if (parts.some((part) => part.rows.length > Panel.#limit)) this.#addSearch();
    for (const part of parts) this.#addPart(part);
    this.draw(false);
    if (!this.isOpen) this.#dialog.showModal();
    this.#dialog.scrollTop = 0;
    this.#title.focus();
  }

  #addFacts(facts) {
    const list = element("dl.facts");
    this.#content.append(list);
    this.#pieces.push((view) => {
      const known = facts.filter(([, content]) => content);
      const drawn = known.flatMap(([heading, content]) => [element("dt", heading), element("dd", typeof content === "function" ? content(view) : content)]);
      list.replaceChildren(...drawn);
    });
  }

  #addSearch() {
    const input = element("input.screen-only");
    input.type = "search";
    input.placeholder = "Search these details";
    input.setAttribute("aria-label", input.placeholder);
    input.addEventListener("input", () => {
      this.#query = new Query(input.value);
      this.draw(false);
    });
    const onPaper = element("p.print-only");
    this.#content.append(input, onPaper);
    this.#pieces.push(({ query }) => (onPaper.textContent = query.text && `Only the rows that match “${query.text}” are shown.`));
  }

  #addPart({ title, columns, rows, note, warning, empty, isFolded }) {
    if (rows.length === 0 && !empty) return;
    const tally = element("span.tally");
    const part = element(isFolded ? "details" : "section", element(isFolded ? "summary" : "h3", title, " ", tally));
    this.#content.append(part);
    if (warning) part.append(element("p.notice.warn", warning));
    if (rows.length === 0) {
      part.append(element("p.hint", empty));
    } else {
      const table = appendTable(part, title, columns, rows, Panel.#limit);
      this.#pieces.push((view) => {
        const matching = table.show(view);
        tally.textContent = (view.query.text && `${digits.format(matching)} of `) + digits.format(rows.length);
      });
    }
    if (note) part.append(element("p.hint", note));
  }
}
