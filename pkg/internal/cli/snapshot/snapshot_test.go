package snapshot_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot/snapshottest"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

func TestOnlyMarkedObjectsInTheGardenOrATenantAreSources(t *testing.T) {
	for says, change := range map[string]func(*corev1.Secret){
		"":                   func(s *corev1.Secret) { s.Namespace = "tenant-acme" },
		"neither in the gar": func(s *corev1.Secret) { s.Namespace = "dev" },
		"lacks the label":    func(s *corev1.Secret) { s.Labels = nil },
		"is a copy":          func(s *corev1.Secret) { s.Labels[v1alpha1.LabelCopy] = "true" },
	} {
		seen, secret := snapshottest.New(t, "acme"), sourcetest.Secret()
		change(secret)
		snapshottest.Share(seen, secret)
		why := seen.WhyNoSource(sourcetest.Secrets, secret)
		if isSource := says == ""; (len(seen.World.Sources.ByKey) == 1) != isSource || (why.Remedy == "") != isSource || !strings.Contains(why.Cause, says) {
			t.Errorf("want %q, got %#v and %d sources", says, why, len(seen.World.Sources.ByKey))
		}
	}
}

func TestStepsFromMetadataAloneSeeCopiesAndForeignObjects(t *testing.T) {
	seen := snapshottest.New(t, "acme")
	snapshottest.Share(seen, sourcetest.Secret())
	hub, target := seen.HubView(), audience.TargetOf(seen.World, seen.World.Hub, "tenant-acme")
	copied := seen.StepsIn(hub, target)[0].Build(sourcetest.Secrets, time.Now())
	for want, obj := range map[decide.Action]metav1.Object{decide.None: copied, decide.Conflict: &metav1.ObjectMeta{Namespace: "tenant-acme", Name: "cert"}} {
		seen.PutObject(hub, sourcetest.Secrets, obj, world.ReadMetadata(sourcetest.Secrets, obj))
		if steps := seen.StepsIn(hub, target); len(steps) != 1 || steps[0].Action != want {
			t.Errorf("want %s, got %+v", want, steps)
		}
		hub.Forget(object.KeyOf(kinds.Secrets, obj))
	}
}

func TestMemberWithAnUnobservedKindCanBeRead(t *testing.T) {
	seen := snapshottest.New(t)
	for _, reason := range []string{v1alpha1.ReasonConnected, v1alpha1.ReasonUnobserved, v1alpha1.ReasonUnreachable} {
		m := &v1alpha1.MemberCluster{}
		condition.SetReady(&m.Status.Conditions, 1, condition.New(reason, "the cause"))
		seen.World.Members[reason] = world.NewMember(m)
	}
	if got := seen.UnreadMembers(); !slices.Equal(got, []string{`MemberCluster "Unreachable" was not read (Unreachable): the cause`}) {
		t.Errorf("got %q", got)
	}
}
