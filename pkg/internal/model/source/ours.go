package source

// LooksLikeOurs says whether a source would take a key for one of Allotment's, or for a misspelling of one.
func LooksLikeOurs(key string) bool { return nearlyOurs(key) }
