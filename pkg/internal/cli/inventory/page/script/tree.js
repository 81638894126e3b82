// tree.js lets the reader fold the tenants. Once they are sorted or searched, they are a flat list.

class Tree extends Table {
  static #limit = 25;
  #tenantOf;
  #folded = new Set();

  constructor(table, tenants) {
    const rows = [...table.tBodies[0].rows];
    super(table, rows, writtenRows(Tree.#limit));
    this.#tenantOf = new Map(rows.map((tr, i) => [tr, tenants[i]]));
    this.#foldToFit(tenants);
    for (const [tr, tenant] of this.#tenantOf) {
      if (tenant.children.length > 0) this.#addToggle(tr, tenant);
    }
  }

  arrange() {
    const isFlat = Boolean(this.order || this.view.query.text);
    this.table.classList.toggle("flat", isFlat);
    if (isFlat || this.view.onPaper) return super.arrange();
    // A parent comes before its children, so one pass finds all that are below a fold.
    const hidden = new Set();
    return this.rows.filter((tr) => {
      const tenant = this.#tenantOf.get(tr);
      if (this.#folded.has(tenant.parent) || hidden.has(tenant.parent)) hidden.add(tenant);
      return !hidden.has(tenant);
    });
  }

  /** Opens as many whole levels as fit, so that a large estate starts with its outline and not with its first branch. */
  #foldToFit(tenants) {
    let level = tenants.filter((tenant) => !tenant.parent);
    let rows = level.length;
    while (level.length > 0) {
      const next = level.flatMap((tenant) => tenant.children);
      rows += next.length;
      // A single row is no outline.
      const isAlone = rows - next.length === 1;
      if (rows > Tree.#limit && !isAlone) level.forEach((tenant) => this.#folded.add(tenant));
      level = next;
    }
  }

  #addToggle(tr, tenant) {
    const toggle = button("button.toggle", "", () => {
      if (!this.#folded.delete(tenant)) this.#folded.add(tenant);
      toggle.setAttribute("aria-expanded", !this.#folded.has(tenant));
      this.draw();
      toggle.focus();
    });
    toggle.setAttribute("aria-expanded", !this.#folded.has(tenant));
    toggle.setAttribute("aria-label", `Tenants below ${tenant.name}`);
    const name = tr.querySelector("a");
    name.before(toggle);
    // The style sheet shows the count, so that a search does not find it.
    name.parentElement.dataset.below = digits.format(countBelow(tenant));
  }
}

function countBelow(tenant) {
  return tenant.children.reduce((sum, child) => sum + 1 + countBelow(child), 0);
}
