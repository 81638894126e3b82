package kinds

import "strings"

// The resources that the controller always watches, beside the kinds that it copies.
const (
	Namespaces     ID = "namespaces"
	Tenants        ID = "tenants.allotment.dev"
	Subtenants     ID = "subtenants.allotment.dev"
	Deliveries     ID = "deliveries.allotment.dev"
	MemberClusters ID = "memberclusters.allotment.dev"
	VaultSecrets   ID = "vaultsecrets.allotment.dev"
)

// APIGroups stands for discovery, which says what kinds a cluster serves.
const APIGroups ID = "apigroups"

const metadataSuffix = "/metadata"

// Metadata names the watch on the metadata of all objects of a kind, which only workloads with restart-any need.
func (id ID) Metadata() ID { return id + metadataSuffix }

// IsMetadata says whether the ID was made by Metadata.
func (id ID) IsMetadata() bool { return strings.HasSuffix(string(id), metadataSuffix) }
