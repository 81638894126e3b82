package plan

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
)

// storeReads is what an ExternalSecret reads. We only ask whether two versions of it read the same.
type storeReads struct {
	SecretStoreRef storeRef   `json:"secretStoreRef"`
	Data           []keyRead  `json:"data"`
	DataFrom       []bulkRead `json:"dataFrom"`
}

type storeRef struct {
	Kind string `json:"kind"`
	Name string `json:"name"`
}

type keyRead struct {
	SecretKey string     `json:"secretKey"`
	RemoteRef remoteRef  `json:"remoteRef"`
	SourceRef readSource `json:"sourceRef"`
}

type bulkRead struct {
	Extract   remoteRef       `json:"extract"`
	Find      remoteRef       `json:"find"`
	Rewrite   json.RawMessage `json:"rewrite"`
	SourceRef readSource      `json:"sourceRef"`
}

// readSource takes the place of the ExternalSecret's store for one read.
type readSource struct {
	StoreRef     storeRef  `json:"storeRef"`
	GeneratorRef *storeRef `json:"generatorRef"`
}

// remoteRef has the fields of a reference to one secret in a store, and those of a search for several.
type remoteRef struct {
	Key                string          `json:"key"`
	Property           string          `json:"property"`
	Version            string          `json:"version"`
	Path               string          `json:"path"`
	Name               json.RawMessage `json:"name"`
	Tags               json.RawMessage `json:"tags"`
	MetadataPolicy     string          `json:"metadataPolicy"`
	ConversionStrategy string          `json:"conversionStrategy"`
	DecodingStrategy   string          `json:"decodingStrategy"`
}

// withDefaults makes a manifest comparable with a live object, in which the server may have filled the defaults in.
func (r remoteRef) withDefaults() remoteRef {
	r.MetadataPolicy = cmp.Or(r.MetadataPolicy, "None")
	r.ConversionStrategy = cmp.Or(r.ConversionStrategy, "Default")
	r.DecodingStrategy = cmp.Or(r.DecodingStrategy, "None")
	return r
}

// resolved names the store that a read goes to.
func (s readSource) resolved(fallback storeRef) readSource {
	s.StoreRef = cmp.Or(s.StoreRef, fallback)
	s.StoreRef.Kind = cmp.Or(s.StoreRef.Kind, "SecretStore")
	return s
}

func (r storeReads) readsOf(key string) (reads []keyRead) {
	for _, read := range r.Data {
		if read.SecretKey == key {
			reads = append(reads, keyRead{key, read.RemoteRef.withDefaults(), read.SourceRef.resolved(r.SecretStoreRef)})
		}
	}
	return reads
}

func (r storeReads) bulkReads() (reads []bulkRead) {
	for _, read := range r.DataFrom {
		reads = append(reads, bulkRead{read.Extract.withDefaults(), read.Find.withDefaults(), read.Rewrite, read.SourceRef.resolved(r.SecretStoreRef)})
	}
	return reads
}

func (r storeReads) sameReadOf(key string, other storeReads) bool {
	return reflect.DeepEqual(r.readsOf(key), other.readsOf(key))
}

// sameBulkReads is never true with a generator. Every edit of an ExternalSecret refreshes it, and a generator then
// makes new values.
func (r storeReads) sameBulkReads(other storeReads) bool {
	generates := slices.ContainsFunc(r.DataFrom, func(read bulkRead) bool { return read.SourceRef.GeneratorRef != nil })
	return !generates && reflect.DeepEqual(r.bulkReads(), other.bulkReads())
}

func (r storeReads) sameAs(other storeReads) bool {
	differs := func(read keyRead) bool { return !r.sameReadOf(read.SecretKey, other) }
	return r.sameBulkReads(other) && !slices.ContainsFunc(slices.Concat(r.Data, other.Data), differs)
}
