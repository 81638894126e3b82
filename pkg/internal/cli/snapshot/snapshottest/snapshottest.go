// Package snapshottest builds snapshots in memory, for unit tests of the commands.
package snapshottest

import (
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/cli-runtime/pkg/genericiooptions"
	"sigs.k8s.io/yaml"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/connection"
	"github.com/allotment-dev/allotment/pkg/internal/cli/console"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/provision"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Hub has the default settings, copies only Secrets, and has no client.
func Hub(tb testing.TB) *connection.Hub {
	tb.Helper()
	return &connection.Hub{Rules: sourcetest.Rules(tb, nil), Kinds: map[kinds.ID]kinds.Kind{kinds.Secrets: sourcetest.Secrets}}
}

// New returns a snapshot with the garden, the plain namespace dev, and the Tenants with their
// namespaces. Each Tenant is written as "name" or "parent/name".
func New(tb testing.TB, tenants ...string) *snapshot.Snapshot {
	tb.Helper()
	s := snapshot.New(Hub(tb))
	for _, name := range []string{"garden", "dev"} {
		s.World.SetNamespace(s.World.Hub, name, &tenancy.Namespace{UID: types.UID(name)})
	}
	for _, spelled := range tenants {
		t := Tenant(spelled)
		s.World.Tree.SetTenant(t)
		step := provision.Namespace(s.World, s.World.Hub, s.World.Tree.Tenants[t.Name])
		s.World.SetNamespace(s.World.Hub, step.Name, &tenancy.Namespace{UID: types.UID(step.Name), Metadata: step.Want, Owners: step.Owners})
	}
	return s
}

// Tenant returns the Tenant that "name" or "parent/name" describes.
func Tenant(spelled string) *v1alpha1.Tenant {
	parent, name, hasParent := strings.Cut(spelled, "/")
	if !hasParent {
		parent, name = "", parent
	}
	return &v1alpha1.Tenant{ObjectMeta: metav1.ObjectMeta{Name: name, UID: types.UID(name)}, Spec: v1alpha1.TenantSpec{Parent: parent}}
}

// Share adds a source, and no copies.
func Share(s *snapshot.Snapshot, secret *corev1.Secret) {
	s.Stage(sourcetest.Secrets, secret)
	s.Admit()
}

// Deliver adds the copies that the hub is missing.
func Deliver(s *snapshot.Snapshot) {
	for name := range s.World.Hub.Namespaces {
		for _, step := range s.StepsIn(s.HubView(), audience.TargetOf(s.World, s.World.Hub, name)) {
			if step.Action == decide.Create {
				s.World.Hub.SetObject(step.Key, world.ReadObject(sourcetest.Secrets, step.Build(sourcetest.Secrets, time.Now())))
			}
		}
	}
}

// Printed returns what an answer prints for people.
func Printed(answer interface{ Print(*console.Console) }) string {
	var out strings.Builder
	answer.Print(console.New(genericiooptions.IOStreams{Out: &out}))
	return out.String()
}

// Delivery returns the Delivery of the Secret garden/cert, with a status.
func Delivery(status v1alpha1.DeliveryStatus, ready condition.Condition) *v1alpha1.Delivery {
	condition.SetReady(&status.Conditions, 1, ready)
	return &v1alpha1.Delivery{ObjectMeta: metav1.ObjectMeta{Namespace: "garden", Name: "secret.cert"}, Status: status}
}

// FromYAML parses one object.
func FromYAML(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	u := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(text), u); err != nil {
		t.Fatal(err)
	}
	return u
}
