package rights

import rbacv1 "k8s.io/api/rbac/v1"

// Search returns the rules that a search for a value needs in a member, beside those for copies, Restarts and
// Rollouts. The commands use them through the hub's login. The controller does not.
func Search() []rbacv1.PolicyRule {
	return []rbacv1.PolicyRule{
		rule("", "replicationcontrollers", "list"),
		rule("apps", "replicasets", "list"),
		rule("batch", "jobs", "list"),
		rule("batch", "cronjobs", "list"),
	}
}
