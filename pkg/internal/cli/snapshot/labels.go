package snapshot

import (
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// Place names a namespace for the user: "tenant-shop" in the hub, and "eu:tenant-shop" in a member.
func Place(id cluster.ID, namespace string) string {
	if id.IsHub() {
		return namespace
	}
	return id.MemberName() + ":" + namespace
}

// Label names an object as in "Secret garden/registry".
func Label(kind kinds.Kind, key object.Key) string { return kind.GVK.Kind + " " + key.Path() }

// Label names an object of a kind that the snapshot knows.
func (s *Snapshot) Label(key object.Key) string { return Label(s.World.Kinds[key.Kind], key) }
