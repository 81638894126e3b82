// Package cluster names the clusters that get copies: the hub and its members. Its one type is ID.
package cluster

import "cmp"

// ID names the hub or one member. The zero value is the hub.
type ID struct{ member string }

// Hub is the cluster that has the Tenants and the sources.
var Hub ID

// Member returns the ID of the member whose MemberCluster has this name. Member("") is the hub, which is how stored
// targets and metric labels spell it.
func Member(name string) ID { return ID{name} }

// Members returns the ID for each name, in the same order.
func Members(names []string) []ID {
	ids := make([]ID, len(names))
	for i, name := range names {
		ids[i] = Member(name)
	}
	return ids
}

// WithHub returns the hub, and then the members.
func WithHub(members []ID) []ID { return append([]ID{Hub}, members...) }

// IsHub says whether the ID names the hub.
func (id ID) IsHub() bool { return id == Hub }

// MemberName returns the MemberCluster's name, or "" for the hub. It is for API fields, labels, log fields and messages.
func (id ID) MemberName() string { return id.member }

// Compare puts the hub first, and orders the members by name.
func (id ID) Compare(other ID) int { return cmp.Compare(id.member, other.member) }

// MarshalText writes the MemberName. A JSON field with the option omitzero is left out for the hub.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.member), nil }

// UnmarshalText reads what MarshalText has written.
func (id *ID) UnmarshalText(text []byte) error {
	id.member = string(text)
	return nil
}
