// overview.js puts the sections of the page under the search, and adds the tables that the markup does not have.

class Overview {
  /** Every row of 2,000 tenants is over a thousand sheets, and a browser takes many minutes to lay those out. */
  static #paperLimit = 500;
  #everyRow = document.getElementById("every-row");
  /** Each is { id, noun, lists }. A list is { list, box }: a Table or FoldedNotes, and what to hide if nothing in it matches. */
  #sections;
  #answer = document.getElementById("answer");

  constructor(estate) {
    // The details repeat cells of these rows, which leave the document while they are not shown.
    for (const thing of [...estate.tenants, ...estate.sources]) thing.row = document.getElementById(thing.anchor);
    const all = (selector, make) => [...document.querySelectorAll(selector)].map(make);
    const written = (table, limit) => new Table(table, [...table.tBodies[0].rows], writtenRows(limit));

    const warning = warnOfWorkloads(estate.sources);
    if (warning) document.getElementById("workloads").append(element("p.notice.warn", warning));

    this.#sections = [
      { id: "attention", noun: "finding", lists: all(".concern", (box) => ({ list: new FoldedNotes(box), box })) },
      { id: "tenants", noun: "tenant", lists: all("#tenants table", (table) => ({ list: new Tree(table, estate.tenants) })) },
      { id: "sources", noun: "source", lists: all("#sources table", (table) => ({ list: written(table, 50) })) },
      {
        id: "cluster-readers",
        noun: "cluster-wide binding",
        lists: all("#cluster-readers table", (table) => {
          linkReaders(table, estate);
          return { list: written(table, 10), box: table.closest("details") ?? table.parentElement };
        }),
      },
      drawnSection("readers", "reader", readerColumns(estate), namedReaders(estate)),
      drawnSection("holdings", "namespace", [Columns.place, Columns.holdings, Columns.readers], holdersByPlace(estate)),
      drawnSection("workloads", "workload", workloadColumns, estate.workloads),
    ];
    const isLong = this.#sections.some(({ lists }) => lists.some(({ list }) => list.rows.length > Overview.#paperLimit));
    this.#everyRow.parentElement.hidden = !isLong;
  }

  draw(query, onPaper) {
    const isSearch = query.text !== "";
    document.body.classList.toggle("searching", isSearch);
    const found = [];
    for (const { id, noun, lists } of this.#sections) {
      // Without a search, a printout has the readers under "Who has what", and the numbers of all sources.
      const isWhole = onPaper && !isSearch;
      const view = { query, onPaper: onPaper && !(isWhole && id === "readers"), canNumberSources: isWhole };
      if (onPaper && id !== "sources" && !this.#everyRow.checked) view.paperLimit = Overview.#paperLimit;
      let matches = 0;
      for (const { list, box } of lists) {
        const matching = list.show(view);
        if (box) box.hidden = isSearch && matching === 0;
        matches += matching;
      }
      document.getElementById(id).hidden = isSearch && matches === 0;
      if (matches > 0) found.push(link({ anchor: id, name: count(matches, noun) }));
    }
    this.#answer.replaceChildren(isSearch ? describeSearch(query, found) : "");
  }
}

function describeSearch(query, found) {
  const typed = ["“", element("bdi", query.text), "”"];
  return element(
    "span",
    found.length > 0 ? ["Showing only what matches ", typed, ": ", separated(found, ", "), "."] : ["Nothing in this report matches ", typed, "."],
    document.getElementById("gaps") && " Some things could not be read, so there may be more.",
  );
}

function drawnSection(id, noun, columns, rows) {
  const section = document.getElementById(id);
  if (rows.length === 0) {
    section.append(element("p.hint", "None was found."));
    return { id, noun, lists: [] };
  }
  return { id, noun, lists: [{ list: appendTable(section, section.querySelector("h2").textContent, columns, rows, 10) }] };
}

function linkReaders(table, estate) {
  for (const name of table.querySelectorAll("tbody th bdi")) {
    name.replaceWith(link(estate.readerNamed(name.textContent)));
  }
}

/** Leaves out Kubernetes' own components, and puts first those who reach farthest. */
function namedReaders(estate) {
  const named = estate.readers.filter((reader) => reader.local.length > 0 || reader.wide.some((wide) => !wide.isComponent));
  return named.sort((a, b) => (b.wide.length > 0) - (a.wide.length > 0) || b.local.length - a.local.length);
}

function readerColumns(estate) {
  const placesOf = (reader) => [...new Set(reader.local.map(({ holder }) => holder.place))];
  const waysOf = (reader) => [...new Set([...reader.wide, ...reader.local].map(({ grant }) => grant.can))].sort().join(", ");
  const clustersOf = (reader) => [...new Set(reader.wide.map((wide) => wide.cluster))];
  const linkPlace = (place) => [link(place), place.cluster !== "hub" && ` in ${place.cluster}`];
  return [
    { title: "Reader", key: (reader) => reader.name, draw: link },
    { title: "Can", key: waysOf, texts: () => [], draw: waysOf },
    {
      title: "Where",
      key: (reader) => clustersOf(reader).length * estate.places.length + placesOf(reader).length,
      texts: () => [],
      draw: (reader, view) => [reader.wide.length > 0 && `every namespace of ${clustersOf(reader).join(", ")}`, few(placesOf(reader), linkPlace, view)],
    },
    {
      title: "Sources",
      key: (reader) => estate.sourcesOf(reader).length,
      texts: () => [],
      draw(reader, view) {
        const sources = estate.sourcesOf(reader);
        return Columns.sources.draw({ sources, isAll: sources.length === estate.sources.length }, view);
      },
    },
  ];
}

function holdersByPlace(estate) {
  const rows = estate.holders.map((holder) => ({ holder, place: holder.place }));
  return rows.sort((a, b) => collator.compare(a.place.name, b.place.name));
}
