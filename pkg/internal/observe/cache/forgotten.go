package cache

// forgotten has the objects that came and went ahead of the watch, each with its last version. The watch has yet to
// bring those versions, and the store must not take them for news.
type forgotten struct {
	versions map[Key]string
	newest   string
}

func (f *forgotten) add(key Key, version string) {
	if f.versions == nil {
		f.versions = map[Key]string{}
	}
	f.versions[key] = version
	if Newer(version, f.newest) {
		f.newest = version
	}
}

// covers says whether this version of an object is known to be gone.
func (f *forgotten) covers(key Key, version string) bool {
	last, has := f.versions[key]
	return has && !Newer(version, last)
}

// deletedAt drops an object whose deletion the watch has brought.
func (f *forgotten) deletedAt(key Key, version string) {
	if !Newer(f.versions[key], version) {
		delete(f.versions, key)
	}
}

// passed drops all objects once the store is past them, since a list leaves the watch no deletion to bring.
func (f *forgotten) passed(version string) {
	if f.versions != nil && !Newer(f.newest, version) {
		*f = forgotten{}
	}
}
