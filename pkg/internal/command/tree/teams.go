package tree

import (
	"cmp"
	"maps"
	"slices"

	authenticationv1 "k8s.io/api/authentication/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/command/console"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// Unmade is a Subtenant that has no tenant.
type Unmade struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Reason    string `json:"reason"`
	Message   string `json:"message"`
}

func unmade(sub *v1alpha1.Subtenant) Unmade {
	ready := cmp.Or(condition.Ready(sub.Status.Conditions), condition.New("NotObserved", "The controller has not reported on it yet"))
	return Unmade{sub.Namespace, sub.Name, ready.Reason, ready.Message}
}

// unmadeRows gives a namespace's expired Subtenants one row if they are many, since a pipeline leaves one for every pull request.
func (t Tree) unmadeRows() (rows [][]console.Text) {
	const few = 3
	expired := map[string][]string{}
	for _, u := range t.Unmade {
		if u.Reason == v1alpha1.ReasonExpired {
			expired[u.Namespace] = append(expired[u.Namespace], u.Name)
		}
	}
	for _, u := range t.Unmade {
		switch names := expired[u.Namespace]; {
		case u.Reason != v1alpha1.ReasonExpired || len(names) <= few:
			rows = append(rows, console.Row(u.Namespace+"/"+u.Name, u.Reason, u.Message))
		case u.Name == names[0]:
			rows = append(rows, console.Row(u.Namespace+"/"+text.Few(names, ", "), u.Reason, "`kubectl get subtenants -n "+u.Namespace+" -o wide` lists them"))
		}
	}
	return rows
}

// roots returns the tops of the subtrees that were chosen. some is false if all Tenants were.
func (b *builder) roots() (roots []*tenancy.Tenant, some bool) {
	root, user := b.choice.Root, b.choice.User
	if user == nil && root != nil {
		return []*tenancy.Tenant{root}, true
	} else if user == nil {
		return nil, false
	}
	names := func(t *tenancy.Tenant) bool { return namesUser(t, user) }
	for _, name := range slices.Sorted(maps.Keys(b.World.Tree.Tenants)) {
		t := b.World.Tree.Tenants[name]
		chain, _ := b.Snapshot.World.Tree.Chain(t)
		// Access is inherited, so the tenant nearest the top that names the user stands for all below it.
		switch {
		case t == root && slices.ContainsFunc(chain, names):
			return []*tenancy.Tenant{root}, true
		case (root == nil || chain.Index(root.Name) > 0) && names(t) && !slices.ContainsFunc(chain[1:], names):
			roots = append(roots, t)
		}
	}
	return roots, true
}

func namesUser(t *tenancy.Tenant, user *authenticationv1.UserInfo) bool {
	return slices.ContainsFunc(t.Spec.Access, func(access v1alpha1.Access) bool {
		return slices.ContainsFunc(access.Subjects, func(s v1alpha1.Subject) bool {
			switch s.Kind {
			case rbacv1.GroupKind:
				return slices.Contains(user.Groups, s.Name)
			case rbacv1.ServiceAccountKind:
				return user.Username == "system:serviceaccount:"+cmp.Or(s.Namespace, t.Home)+":"+s.Name
			default:
				return user.Username == s.Name
			}
		})
	})
}

func (b *builder) subtenants() {
	b.expiries = map[string]*metav1.Time{}
	for _, sub := range b.Subtenants {
		var name string
		if parent := b.Owner(b.Hub, sub.Namespace); parent != nil {
			name = parent.Name + tenancy.SelfMadeSeparator + sub.Name
		}
		b.expiries[name] = sub.Status.ExpiresAt
		if b.World.Tree.Tenants[name] == nil && b.shows(sub.Namespace) {
			b.Unmade = append(b.Unmade, unmade(sub))
		}
	}
}

func (b *builder) budgets() {
	if !b.choice.Quota {
		return
	}
	b.lines, b.Charges = b.QuotaLines()
	b.Charges = slices.DeleteFunc(b.Charges, func(c snapshot.Charge) bool {
		return !slices.ContainsFunc(c.ChargedTo, func(name string) bool {
			return b.World.Tree.Tenants[name] != nil && b.shows(b.World.Tree.Tenants[name].Home)
		})
	})
}
