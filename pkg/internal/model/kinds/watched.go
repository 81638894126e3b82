package kinds

// The resources that are watched beside the kinds that are copied.
const (
	Namespaces     ID = "namespaces"
	Tenants        ID = "tenants.allotment.dev"
	Subtenants     ID = "subtenants.allotment.dev"
	Deliveries     ID = "deliveries.allotment.dev"
	MemberClusters ID = "memberclusters.allotment.dev"
	VaultSecrets   ID = "vaultsecrets.allotment.dev"
)
