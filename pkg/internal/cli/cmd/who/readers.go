package who

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// LocalReaders can get at an object by the RoleBindings in its namespace.
type LocalReaders struct {
	Readers []readers.Reader `json:"readers,omitempty"`
	// PossibleReaders are bound to a role that could not be read.
	PossibleReaders []readers.Reader `json:"possibleReaders,omitempty"`
	// ReadersUnknown says that Readers may be incomplete.
	ReadersUnknown bool `json:"readersUnknown,omitempty"`
}

func localReaders(access *snapshot.Access, id cluster.ID, key object.Key) LocalReaders {
	answer, complete := access.Who(id, key)
	return LocalReaders{Readers: answer.Readers, PossibleReaders: answer.Unjudged, ReadersUnknown: !complete}
}

// ClusterReaders can get at the objects in any namespace of a cluster, by ClusterRoleBindings.
type ClusterReaders struct {
	Cluster cluster.ID   `json:"member,omitzero"`
	Readers []WideReader `json:"readers,omitempty"`
	// Components are Kubernetes' own readers, which Readers leaves out.
	Components      []WideReader `json:"components,omitempty"`
	PossibleReaders []WideReader `json:"possibleReaders,omitempty"`
	ReadersUnknown  bool         `json:"readersUnknown,omitempty"`
}

// WideReader is a reader by a ClusterRoleBinding.
type WideReader struct {
	readers.Reader
	// Only has the names that the binding covers, if the cluster has copies under other names too.
	Only []string `json:"only,omitempty"`
}

func clusterReaders(access *snapshot.Access, id cluster.ID, keys []object.Key) ClusterReaders {
	names := sets.New[string]()
	for _, key := range keys {
		names.Insert(key.Name)
	}
	all := ClusterReaders{Cluster: id}
	certain, components, possible := namesByReader{}, namesByReader{}, namesByReader{}
	for _, name := range sets.List(names) {
		answer, complete := access.Who(id, object.Key{Kind: keys[0].Kind, Name: name})
		certain.add(answer.Readers, name)
		components.add(answer.Components, name)
		possible.add(answer.Unjudged, name)
		all.ReadersUnknown = all.ReadersUnknown || !complete
	}
	all.Readers, all.Components, all.PossibleReaders = certain.list(len(names)), components.list(len(names)), possible.list(len(names))
	return all
}

// namesByReader has the names of the objects that each reader can get at.
type namesByReader map[readers.Reader][]string

func (n namesByReader) add(list []readers.Reader, name string) {
	for _, r := range list {
		n[r] = append(n[r], name)
	}
}

// list sorts the readers. allNames counts the names that were asked about.
func (n namesByReader) list(allNames int) (list []WideReader) {
	inOrder := func(a, b readers.Reader) int {
		return cmp.Or(cmp.Compare(a.String(), b.String()), cmp.Compare(n[a][0], n[b][0]))
	}
	for _, r := range slices.SortedFunc(maps.Keys(n), inOrder) {
		wide := WideReader{Reader: r}
		if len(n[r]) < allNames {
			wide.Only = n[r]
		}
		list = append(list, wide)
	}
	return list
}
