// details.js says what the panel shows for each kind of thing: { title, facts, parts }. A fact is a heading and its
// content. A part is { title, columns, rows }. It may have a note, a warning and isFolded. Without rows it is left out,
// unless it has words for that in "empty".

const Details = {
  source(source, estate) {
    const copies = source.copies.flatMap((holding) => holding.holders.map((holder) => ({ holding, holder, place: holder.place })));
    const [own] = source.original.holders;
    return {
      title: source.name,
      facts: source.facts,
      parts: [
        {
          title: "Recipients",
          columns: [Columns.place, Columns.copy, Columns.readers],
          // The few copies that are not current would be lost among thousands that are.
          rows: copies.sort((a, b) => (a.holding.state === "current") - (b.holding.state === "current")),
          empty: "The report has no copy of it.",
        },
        { ...oldWorkloadsPart(source.oldWorkloads, [source]), note: `${count(source.currentWorkloads, "workload has", "workloads have")} the present value.` },
        localReadersPart("Readers of the source itself", [own], [Columns.reader, Columns.can, Columns.binding]),
        ...wideReadersParts(estate, source.clusters, new Set([source])),
      ],
    };
  },

  tenant(tenant, estate) {
    const [, , status, , budget] = tenant.row.cells;
    return {
      title: `Tenant ${tenant.name}`,
      facts: [
        ["Status", [contentOf(status), tenant.message && element("div", tenant.message)]],
        ["Namespace", tenant.namespace || "None. This is a folder, which only groups other tenants."],
        ["Parent", tenant.parent ? link(tenant.parent) : tenant.parentName],
        ["Children", tenant.children.length > 0 && ((view) => few(tenant.children, link, view))],
        ["Budget used", budget.hasChildNodes() && contentOf(budget)],
      ],
      parts: tenant.namespace || tenant.places.length > 0 ? partsOfPlaces(tenant.places, estate) : [],
    };
  },

  namespace(place, estate) {
    return {
      title: `Namespace ${place.name}`,
      facts: [
        ["Cluster", place.cluster],
        ["Belongs to", describeOwner(place)],
      ],
      parts: partsOfPlaces([place], estate),
    };
  },

  reader(reader, estate) {
    const groups = impliedGroups(reader, estate);
    return {
      title: reader.name,
      facts: [
        ["Can get at", count(estate.sourcesOf(reader).length, "source")],
        ["Also has the rights of", groups.length > 0 && separated(groups.map(link), ", ")],
        ["Not shown", reader.name.startsWith("User ") && "What this user can do as a member of a group. Kubernetes does not know who is in which."],
      ],
      parts: [
        { title: "In every namespace", columns: [Columns.cluster, Columns.can, Columns.binding, Columns.sources], rows: reader.wide },
        {
          title: "In single namespaces",
          columns: [Columns.place, Columns.can, Columns.binding, Columns.holdings],
          rows: reader.local.map(({ holder, grant }) => ({ holder, grant, place: holder.place })),
        },
      ],
    };
  },
};

function partsOfPlaces(places, estate) {
  const holders = places.flatMap((place) => place.holders);
  const held = holders.flatMap((holder) => holder.holdings.map((holding) => ({ holding, source: holding.source, cluster: holder.place.cluster })));
  const clusters = new Set(places.map((place) => place.cluster));
  held.sort((a, b) => byNumber(a.source, b.source));
  const sources = held.map(({ source }) => source);
  const where = clusters.size > 1 ? [Columns.cluster] : [];
  return [
    { title: "Sources", columns: [Columns.source, ...where, Columns.copy, Columns.age, Columns.expiry], rows: held, empty: "The report has no source or copy here." },
    localReadersPart("Readers in the namespace", holders, [Columns.reader, ...where, Columns.can, Columns.binding, Columns.sources]),
    oldWorkloadsPart(places.flatMap((place) => place.oldWorkloads), sources),
    ...wideReadersParts(estate, clusters, new Set(sources)),
  ];
}

function oldWorkloadsPart(rows, sources) {
  return { title: "Workloads that may have an old value", columns: workloadColumns, rows, empty: "None was found.", warning: warnOfWorkloads(sources) };
}

function warnOfWorkloads(sources) {
  return sources.some((source) => source.workloadsUnknown) && "Some pods could not be judged, so there may be more.";
}

/** Has one row for each grant in each cluster, with the sources that it reaches. */
function localReadersPart(title, holders, columns) {
  const sourcesOf = (some) => [...new Set(some.flatMap((holder) => holder.holdings.map((holding) => holding.source)))].sort(byNumber);
  const total = sourcesOf(holders).length;
  const rows = [];
  for (const [cluster, inCluster] of Map.groupBy(holders, (holder) => holder.place.cluster)) {
    const reached = inCluster.flatMap((holder) => holder.grants.map((grant) => ({ grant, holder })));
    for (const [grant, all] of Map.groupBy(reached, (each) => each.grant)) {
      const sources = sourcesOf(all.map(({ holder }) => holder));
      rows.push({ cluster, grant, sources, isAll: sources.length === total });
    }
  }
  const isUnknown = holders.some((holder) => holder.readersUnknown);
  return { title, columns, rows, empty: "None was found.", warning: isUnknown && "Some bindings could not be read, so there may be more readers." };
}

/** Lists the cluster-wide readers that can get at any of the sources in any of the clusters. */
function wideReadersParts(estate, clusterNames, sources) {
  const clusters = estate.clusters.filter((cluster) => clusterNames.has(cluster.name));
  const rows = clusters
    .flatMap((cluster) => cluster.wide)
    .map((wide) => ({ ...wide, sources: wide.sources.filter((source) => sources.has(source)) }))
    .filter((wide) => wide.sources.length > 0)
    .map((wide) => ({ ...wide, isAll: wide.sources.length === sources.size }));
  const columns = [Columns.reader, Columns.cluster, Columns.can, Columns.binding, ...(sources.size > 1 ? [Columns.sources] : [])];
  const unknown = clusters.filter((cluster) => cluster.readersUnknown).map((cluster) => cluster.name);
  return [
    {
      title: "Cluster-wide readers",
      columns,
      rows: rows.filter((wide) => !wide.isComponent),
      empty: "None was found.",
      warning: unknown.length > 0 && `There may be more readers in: ${unknown.join(", ")}.`,
    },
    { title: "Kubernetes’ own components", columns, rows: rows.filter((wide) => wide.isComponent), isFolded: true },
  ];
}

/** Returns the groups with rights in the report that Kubernetes puts a reader in by itself. */
function impliedGroups(reader, estate) {
  const names = ["system:authenticated"];
  const namespace = reader.name.match(/^ServiceAccount ([^/]+)\//)?.[1];
  if (namespace) names.push("system:serviceaccounts", `system:serviceaccounts:${namespace}`);
  return names.map((name) => estate.readerNamed(`Group ${name}`)).filter((group) => group && group !== reader);
}
