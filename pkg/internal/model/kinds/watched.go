package kinds

// The resources that the controller always watches, beside the kinds that it copies.
const (
	Namespaces     ID = "namespaces"
	Tenants        ID = "tenants.allotment.dev"
	Subtenants     ID = "subtenants.allotment.dev"
	Deliveries     ID = "deliveries.allotment.dev"
	MemberClusters ID = "memberclusters.allotment.dev"
	VaultSecrets   ID = "vaultsecrets.allotment.dev"
)
