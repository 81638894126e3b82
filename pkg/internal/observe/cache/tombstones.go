package cache

// tombstones has the last version of each object that Put added and Forget dropped before the watch reported either.
// The watch is still going to deliver those versions, and the store must not take them for new objects.
type tombstones struct {
	versions map[Key]string
	newest   string
}

func (f *tombstones) add(key Key, version string) {
	if f.versions == nil {
		f.versions = map[Key]string{}
	}
	f.versions[key] = version
	if Newer(version, f.newest) {
		f.newest = version
	}
}

// covers says whether this version of an object is known to be gone.
func (f *tombstones) covers(key Key, version string) bool {
	last, has := f.versions[key]
	return has && !Newer(version, last)
}

// dropDeleted drops an object's tombstone once the watch has delivered its deletion.
func (f *tombstones) dropDeleted(key Key, version string) {
	if !Newer(f.versions[key], version) {
		delete(f.versions, key)
	}
}

// dropAllUpTo drops all tombstones once the store has reached the newest of them. A list can move the store past a
// deletion, and the watch then never delivers it.
func (f *tombstones) dropAllUpTo(version string) {
	if f.versions != nil && !Newer(f.newest, version) {
		*f = tombstones{}
	}
}
