package tree

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

// SubtenantWithoutTenant is a Subtenant that has no tenant.
type SubtenantWithoutTenant struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Reason    string `json:"reason"`
	Message   string `json:"message"`
}

func withoutTenant(sub *v1alpha1.Subtenant) SubtenantWithoutTenant {
	ready := cmp.Or(condition.Ready(sub.Status.Conditions), condition.New("NotObserved", "The controller has not reported on it yet"))
	return SubtenantWithoutTenant{sub.Namespace, sub.Name, ready.Reason, ready.Message}
}

// withoutTenantRows gives a namespace's expired Subtenants one row if they are many, since a pipeline leaves one for every pull request.
func (t Tree) withoutTenantRows() (rows [][]console.Text) {
	const few = 3
	expired := map[string][]string{}
	for _, u := range t.WithoutTenant {
		if u.Reason == v1alpha1.ReasonExpired {
			expired[u.Namespace] = append(expired[u.Namespace], u.Name)
		}
	}
	for _, u := range t.WithoutTenant {
		switch names := expired[u.Namespace]; {
		case u.Reason != v1alpha1.ReasonExpired || len(names) <= few:
			rows = append(rows, console.Row(u.Namespace+"/"+u.Name, u.Reason, u.Message))
		case u.Name == names[0]:
			rows = append(rows, console.Row(u.Namespace+"/"+text.JoinFew(names, ", "), u.Reason, "`kubectl get subtenants -n "+u.Namespace+" -o wide` lists them"))
		}
	}
	return rows
}

func (b *builder) addSubtenants() {
	b.expiries = map[string]*metav1.Time{}
	for _, sub := range b.Subtenants {
		var name string
		if parent := b.World.TenantOf(b.World.Hub, sub.Namespace); parent != nil {
			name = parent.Name + tenancy.SelfMadeSeparator + sub.Name
		}
		b.expiries[name] = sub.Status.ExpiresAt
		if b.World.Tree.Tenants[name] == nil && b.shows(sub.Namespace) {
			b.WithoutTenant = append(b.WithoutTenant, withoutTenant(sub))
		}
	}
}
