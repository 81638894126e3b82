package who

import (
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

// ClusterReaders can get at the objects in any namespace of a cluster, by ClusterRoleBindings. Only has names of copies.
type ClusterReaders struct {
	Cluster cluster.ID           `json:"member,omitzero"`
	Readers []readers.WideReader `json:"readers,omitempty"`
	// Components are Kubernetes' own readers, which Readers leaves out.
	Components      []readers.WideReader `json:"components,omitempty"`
	PossibleReaders []readers.WideReader `json:"possibleReaders,omitempty"`
	ReadersUnknown  bool                 `json:"readersUnknown,omitempty"`
}

func clusterReaders(access *snapshot.Access, id cluster.ID, keys []object.Key) ClusterReaders {
	names := sets.New[string]()
	for _, key := range keys {
		names.Insert(key.Name)
	}
	all := ClusterReaders{Cluster: id}
	certain, components, possible := readers.Coverage{}, readers.Coverage{}, readers.Coverage{}
	for _, name := range sets.List(names) {
		answer, complete := access.Who(id, object.Key{Kind: keys[0].Kind, Name: name})
		certain.Add(answer.Readers, name)
		components.Add(answer.Components, name)
		possible.Add(answer.Unjudged, name)
		all.ReadersUnknown = all.ReadersUnknown || !complete
	}
	all.Readers, all.Components, all.PossibleReaders = certain.List(len(names)), components.List(len(names)), possible.List(len(names))
	return all
}
