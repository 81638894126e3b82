// columns.js has the columns of the tables that the script draws. Each takes the part of a row that it shows from a
// field of that name, so that several tables can share it.

const Columns = {
  place: {
    title: "Namespace",
    key: ({ place }) => `${place.name} ${place.cluster}`,
    texts: ({ place }) => [`${place.name} ${place.cluster}`, place.tenantName && `tenant ${place.tenantName}`],
    draw: ({ place }) => [link(place), element("small", describeOwner(place), ` · ${place.cluster}`)],
  },
  source: {
    title: "Source",
    key: ({ source }) => source.name,
    draw: ({ source }) => link(source),
  },
  age: sourceCell("Age", 1),
  expiry: sourceCell("Expires", 2),
  copy: {
    title: "Copy",
    key: ({ holding }) => holding.state,
    texts: ({ holding }) => [holding.state, holding.name],
    draw: ({ holding }) => [stateFlag(holding.state), isRenamed(holding) && element("small", "named ", element("bdi", holding.name))],
  },
  holdings: {
    title: "Sources",
    key: ({ holder }) => holder.holdings.length,
    texts: ({ holder }) => [].concat(...holder.holdings.map(textsOfHolding)),
    draw: ({ holder }, view) => drawHoldings(holder.holdings, view),
  },
  readers: {
    title: "Readers there",
    key: ({ holder }) => holder.grants.length,
    texts: ({ holder }) => holder.grants.flatMap((grant) => [grant.reader.name, grant.binding, grant.role]),
    draw: ({ holder }, view) => drawGrants(holder, view),
  },
  reader: {
    title: "Reader",
    key: ({ grant }) => grant.reader.name,
    draw: ({ grant }) => link(grant.reader),
  },
  can: {
    title: "Can",
    key: ({ grant }) => grant.can,
    draw: ({ grant }) => grant.can,
  },
  binding: {
    title: "By binding",
    key: ({ grant }) => grant.binding,
    texts: ({ grant }) => [grant.binding, grant.role],
    draw: ({ grant }) => [element("bdi", grant.binding), element("small", describeRole(grant))],
  },
  cluster: {
    title: "Cluster",
    key: ({ cluster }) => cluster,
    draw: ({ cluster }) => cluster,
  },
  sources: {
    title: "Sources",
    key: ({ sources }) => sources.length,
    texts: ({ sources }) => sources.map((source) => source.name),
    draw({ sources, isAll }, view) {
      if (sources.length === 0) return element("em", "none in this report");
      return isAll && sources.length > 4 ? `all ${digits.format(sources.length)}` : few(sources, link, view);
    },
  },
};

const workloadColumns = [
  { title: "Workload", key: ({ name }) => name, draw: ({ name }) => element("bdi", name) },
  Columns.place,
  { ...Columns.source, draw: ({ source }) => [link(source), source.earlierEnd && element("small", `old value ${source.earlierEnd}`)] },
  {
    title: "Value",
    key: ({ state }) => state,
    texts: ({ state, why }) => [state, why],
    draw: ({ state, why, pods }) => [stateFlag(state), " ", element("bdi", why), element("small", describePods(pods))],
  },
];

/** Makes a column that repeats a cell of the source's row in the overview. */
function sourceCell(title, column) {
  return { title, key: ({ source }) => writtenKey(source.row, column), texts: () => [], draw: ({ source }) => contentOf(source.row.cells[column]) };
}

function describeOwner(place) {
  if (!place.tenantName) return "no tenant";
  return ["tenant ", place.tenant ? link(place.tenant) : element("bdi", place.tenantName)];
}

function describeRole(grant) {
  return [element("bdi", grant.role), grant.madeFrom && [", from Tenant ", element("bdi", grant.madeFrom)]];
}

function describePods(pods) {
  const states = Object.entries(pods).filter(([, n]) => n > 0);
  return states.length > 0 && "pods: " + states.map(([state, n]) => `${digits.format(n)} ${state}`).join(", ");
}

function stateFlag(state) {
  if (state === "source") return element("span.flag", "original");
  return state === "current" ? state : element("span.flag.warn", state);
}

function isRenamed(holding) {
  return holding.name !== holding.source.objectName;
}

function textsOfHolding(holding) {
  return isRenamed(holding) ? [holding.source.name, holding.name] : holding.source.name;
}

/** Puts what the reader has searched for first, where it is not folded away. */
function matchesFirst(items, textsOf, { query }) {
  if (!query.text) return items;
  const isMatch = (item) => [textsOf(item)].flat().some(query.matches);
  return [...items.filter(isMatch), ...items.filter((item) => !isMatch(item))];
}

function drawHoldings(holdings, view) {
  const draw = (holding, source = link(holding.source)) => [
    source,
    isRenamed(holding) && [" as ", element("bdi", holding.name)],
    holding.state !== "current" && [" ", stateFlag(holding.state)],
  ];
  const isPlain = (holding) => holding.state === "current" && !isRenamed(holding);
  const [plain, others] = [holdings.filter(isPlain), holdings.filter((holding) => !isPlain(holding))];
  // Fifty names for each of 2,000 namespaces would fill a thousand sheets.
  if (view.canNumberSources && holdings.length > 6) {
    const numbered = others.map((holding) => draw(holding, String(holding.source.number)));
    return separated([...ranges(plain.map((holding) => holding.source.number)), ...numbered], ", ");
  }
  return few(matchesFirst([...others, ...plain], textsOfHolding, view), (holding) => draw(holding), view);
}

/** Words rising numbers, as in ["1–4", "7"]. */
function ranges(numbers) {
  const runs = [];
  for (const n of numbers) {
    if (runs.at(-1)?.last === n - 1) runs.at(-1).last = n;
    else runs.push({ first: n, last: n });
  }
  return runs.map(({ first, last }) => (first === last ? String(first) : `${first}–${last}`));
}

function drawGrants(holder, view) {
  const draw = (grant) =>
    element("div.grant", link(grant.reader), ` can ${grant.can} `, element("small", "by ", element("bdi", grant.binding), " (", describeRole(grant), ")"));
  const grants = matchesFirst(holder.grants, (grant) => [grant.reader.name, grant.binding, grant.role], view);
  if (holder.readersUnknown) return [few(grants, draw, view), element("span.flag.warn", grants.length > 0 ? "there may be more" : "unknown")];
  return grants.length > 0 ? few(grants, draw, view) : element("em", "none");
}
