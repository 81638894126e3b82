// estate.js unpacks what holdings.go has packed, into objects that refer to each other.
//
// A place is a namespace in one cluster. A holder is a place with one set of readers; most places have only one. A
// holding is a source or a copy that a holder has. A grant is what one binding lets one reader do.

/** Puts sources in the order of the report. */
function byNumber(a, b) {
  return a.number - b.number;
}

class Estate {
  /** Has every source, tenant, reader and namespace outside the tree, by the anchor that opens its details. */
  byAnchor = new Map();
  #words;
  #readersByName = new Map();

  constructor(packed) {
    this.#words = packed.words;
    this.#unpackTenants(packed.tenants ?? []);
    this.places = packed.places.map((place, i) => this.#place(place, i));
    this.grants = packed.grants.map((grant) => this.#grant(grant));
    this.readers = [...this.#readersByName.values()];
    this.holders = (packed.holders ?? []).map((holder) => this.#holder(holder));
    this.sources = (packed.sources ?? []).map((source, i) => this.#source(source, i));
    this.workloads = this.sources.flatMap((source) => source.oldWorkloads);
    this.clusters = (packed.clusters ?? []).map((cluster) => this.#cluster(cluster));
  }

  readerNamed(name) {
    return this.#readersByName.get(name);
  }

  /** Returns the sources that a reader can get at, anywhere. */
  sourcesOf(reader) {
    const found = new Set(reader.wide.flatMap((wide) => wide.sources));
    for (const { holder } of reader.local) {
      for (const holding of holder.holdings) found.add(holding.source);
    }
    return [...found].sort(byNumber);
  }

  #add(kind, index, thing) {
    thing.kind = kind;
    thing.anchor = `${kind}-${index}`;
    this.byAnchor.set(thing.anchor, thing);
    return thing;
  }

  #texts(indexes) {
    return indexes.map((i) => this.#words[i]);
  }

  #unpackTenants(packed) {
    this.tenantsByName = new Map();
    this.tenants = packed.map((texts, i) => {
      const [name, parentName, namespace, message] = this.#texts(texts);
      const parent = this.tenantsByName.get(parentName);
      const tenant = this.#add("tenant", i, { name, parentName, parent, namespace, message, children: [], places: [] });
      parent?.children.push(tenant);
      this.tenantsByName.set(name, tenant);
      return tenant;
    });
  }

  #place(texts, index) {
    const [cluster, name, tenantName] = this.#texts(texts);
    // A copy can name a tenant that the tree lacks, if the Tenants could not be read.
    const tenant = this.tenantsByName.get(tenantName);
    const place = this.#add("namespace", index, { cluster, name, tenantName, tenant, holders: [], oldWorkloads: [] });
    tenant?.places.push(place);
    return place;
  }

  #grant(texts) {
    const [name, can, binding, role, madeFrom] = this.#texts(texts);
    if (!this.#readersByName.has(name)) {
      this.#readersByName.set(name, this.#add("reader", this.#readersByName.size, { name, local: [], wide: [] }));
    }
    return { reader: this.#readersByName.get(name), can, binding, role, madeFrom };
  }

  #holder([place, mayBeMore, ...grants]) {
    const holder = { place: this.places[place], readersUnknown: mayBeMore === 1, grants: grants.map((i) => this.grants[i]), holdings: [] };
    holder.place.holders.push(holder);
    for (const grant of holder.grants) grant.reader.local.push({ holder, grant });
    return holder;
  }

  #source(packed, index) {
    const source = this.#add("source", index, {
      name: this.#words[packed.label],
      objectName: this.#words[packed.name],
      number: index + 1,
      facts: packed.facts,
      earlierEnd: packed.earlierEnd,
      currentWorkloads: packed.currentWorkloads,
      workloadsUnknown: packed.workloadsUnknown,
      clusters: new Set(),
    });
    // All copies with one name and state share one holding, so 100,000 copies need only a few objects.
    const hold = (name, state, indexes) => {
      const holding = { source, name, state, holders: indexes.map((i) => this.holders[i]) };
      for (const holder of holding.holders) {
        holder.holdings.push(holding);
        source.clusters.add(holder.place.cluster);
      }
      return holding;
    };
    source.original = hold(source.objectName, packed.isGone ? "gone" : "source", [packed.holder]);
    source.copies = (packed.copies ?? []).map((alike) => hold(this.#words[alike.name], this.#words[alike.state], alike.holders));
    source.oldWorkloads = (packed.oldWorkloads ?? []).map((workload) => this.#workload(source, workload));
    return source;
  }

  #workload(source, packed) {
    const [kind, name, state, why] = this.#texts(packed.slice(1, 5));
    const [current, old, unknown] = packed.slice(5);
    const workload = { source, place: this.places[packed[0]], name: `${kind} ${name}`, state, why, pods: { old, unknown, current } };
    workload.place.oldWorkloads.push(workload);
    return workload;
  }

  #cluster(packed) {
    const name = this.#words[packed.name];
    const present = this.sources.filter((source) => source.clusters.has(name));
    const wide = (packed.readers ?? []).map(({ grant, isComponent, only }) => {
      const labels = only && new Set(this.#texts(only));
      const sources = labels ? this.sources.filter((source) => labels.has(source.name)) : present;
      return { cluster: name, grant: this.grants[grant], isComponent, sources };
    });
    for (const each of wide) each.grant.reader.wide.push(each);
    return { name, readersUnknown: packed.readersUnknown, wide };
  }
}
