package limits

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

const (
	teamNamespace    = "tenant-team"
	previewNamespace = "tenant-team--preview"
)

// bulkyNote is an annotation of nearly the size that Kubernetes allows.
var bulkyNote = "example.com/note=" + strings.Repeat("x", 250_000)

// addTeam makes a team with one preview, which gets none of the team's sources.
func (c *cappedGarden) addTeam() {
	c.T.Helper()
	team := harness.TenantWithRoles("team", "bulk")
	team.Spec.MaxSubtenants = 1
	c.Create(team)
	c.AwaitReady("team")
	c.Create(harness.SubtenantWith("team", "preview", v1alpha1.SubtenantSpec{Roles: v1alpha1.Roles{}}))
	c.AwaitReady("team--preview")
}

func TestBulkThatATeamStoresIsNotKept(t *testing.T) {
	// Each step stores 6 MiB of annotations. The controller may keep 2 MiB of them, and may need 1 MiB more for itself.
	const objects, most = 25, 3.0
	profiles, err := controlplane.FreeAddress()
	harness.Must(t, err)
	c := &cappedGarden{Garden: harness.NewFreshCluster(t, controlplane.Options{}).Garden()}
	c.Allow(harness.BulkWork)
	c.Start("--pprof-bind-address="+profiles, "--tenant-kinds=secrets")
	c.addTeam()
	c.createEach(0, objects, func(name string) client.Object { return harness.WithRole(harness.Source(name), "bulk") })
	c.AwaitCopies("team", firstNames(objects)...)

	inHome := func(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: teamNamespace, Name: name} }
	creating := func(build func(name string) client.Object) func() {
		return func() {
			c.createEach(0, objects, func(name string) client.Object { return harness.Annotated(build(name), bulkyNote) })
		}
	}
	for _, bulk := range []struct {
		what  string
		store func()
	}{
		{"ServiceAccounts", creating(func(name string) client.Object { return &corev1.ServiceAccount{ObjectMeta: inHome(name)} })},
		{"Subtenants", creating(func(name string) client.Object { return &v1alpha1.Subtenant{ObjectMeta: inHome(name)} })},
		{"objects with a role", creating(func(name string) client.Object {
			return harness.WithRole(harness.ConfigMap(teamNamespace, name), "bulk")
		})},
		{"objects that claim to be copies", creating(func(name string) client.Object {
			return harness.Labelled(harness.ConfigMap(previewNamespace, name), v1alpha1.LabelCopy+"=true")
		})},
		{"copies", func() {
			for _, name := range firstNames(objects) {
				c.Annotate(harness.Secret(teamNamespace, name), bulkyNote)
			}
		}},
	} {
		before := liveHeap(c.Garden, profiles)
		bulk.store()
		c.AwaitQuiet()
		if grown := liveHeap(c.Garden, profiles) - before; grown > most {
			t.Errorf("annotations on %s added %.1f MiB to the heap, want at most %g", bulk.what, grown, most)
		}
	}

	t.Log("What is not kept counts towards no limit, and a rotation leaves it on the copy.")
	source := harness.Source(numbered(0))
	c.Rotate(source)
	c.AwaitCurrent(source, "team")
	c.AwaitReady("team")
	copied := harness.CopyOf(source, "team")
	c.Get(copied)
	if !strings.HasSuffix(bulkyNote, "="+copied.Annotations["example.com/note"]) {
		t.Errorf("after a rotation the annotation has %d bytes", len(copied.Annotations["example.com/note"]))
	}
}

func TestTwoMebibytesOfServiceAccountsInATeam(t *testing.T) {
	c := newCappedGarden(t, true)
	c.addTeam()
	// The accounts of each namespace list 1.4 MiB of names, so only the team as a whole is past the limit.
	var accounts []client.Object
	for _, namespace := range []string{teamNamespace, previewNamespace} {
		for i := range pastLimit(3, 50) {
			account := harness.ServiceAccount(namespace, numbered(i))
			for j := range 1000 {
				account.ImagePullSecrets = append(account.ImagePullSecrets, corev1.LocalObjectReference{Name: fmt.Sprintf("%0120d%0120d", len(accounts), j)})
			}
			accounts = append(accounts, account)
		}
	}
	c.Create(accounts...)
	harness.AssertContains(t, c.AwaitReason("team", v1alpha1.ReasonLimitReached), "serviceaccounts", "2 MiB")
	c.assertUnharmed()
	c.AwaitReason("team", v1alpha1.ReasonLimitReached)

	t.Log("Once there is room, an account that was ignored is served.")
	last := accounts[len(accounts)-1].(*corev1.ServiceAccount)
	c.Delete(accounts[:len(accounts)-1]...)
	c.AwaitReady("team")
	c.Create(harness.Annotated(harness.WithRole(harness.Source("pull"), "bulk"), v1alpha1.AnnotationRequired+"=true", v1alpha1.AnnotationImagePullSecretFor+"="+last.Name))
	c.AwaitObject(last, "to list the pull secret", func() bool { return len(last.ImagePullSecrets) == 1001 })
}

func TestTwoMebibytesOfSubtenantsInATeam(t *testing.T) {
	c := newCappedGarden(t, true)
	c.Create(harness.TenantWithRoles("team", "bulk"))
	c.AwaitReady("team")
	// Each lists almost 4 KiB of roles, and all are refused, since the team may have none.
	total := pastLimit(300, 20)
	c.createEach(0, total, func(name string) client.Object {
		sub := harness.Subtenant("team", name)
		for i := range 64 {
			sub.Spec.Roles = append(sub.Spec.Roles, fmt.Sprintf("%s-%056d", name, i))
		}
		return sub
	})
	harness.AssertContains(t, c.AwaitReason("team", v1alpha1.ReasonLimitReached), "subtenants", "2 MiB")
	c.assertUnharmed()

	c.Must(c.Client.DeleteAllOf(c.Context(), &v1alpha1.Subtenant{}, client.InNamespace(teamNamespace)))
	c.AwaitReady("team")
}

func TestRevokedCopyGoesThoughItsTeamIsOverTheLimit(t *testing.T) {
	c := harness.NewGarden(t)
	team := harness.TenantWithRoles("team", "bulk")
	source := harness.WithRole(harness.Source("revoked"), "bulk")
	c.Create(team, source)
	c.AwaitCurrent(source, "team")
	// These Secrets claim to be copies, and are listed before the real copy. They get ever smaller, so that they fill the team's
	// limit exactly.
	for i := range 24 {
		size := 250_000 >> max(i-8, 0)
		junk := harness.Labelled(harness.Secret(teamNamespace, numbered(i)), v1alpha1.LabelCopy+"=true")
		c.Create(harness.Annotated(junk, "example.com/note="+strings.Repeat("x", size), v1alpha1.AnnotationSetAnnotations+"=example.com/note"))
	}
	harness.AssertContains(t, c.AwaitReason("team", v1alpha1.ReasonLimitReached), "secrets", "2 MiB")

	c.Stop()
	c.Edit(team, func() { team.Spec.Roles = v1alpha1.Roles{} })
	c.Start()
	c.AwaitGone(harness.CopyOf(source, "team"))
}

func TestEightMebibytesOfSourcesInATeamWithTheirMetadata(t *testing.T) {
	c := newCappedGarden(t, true)
	c.addTeam()
	// The team's namespace has 6 MiB of data. The preview's has next to none, but 3 MiB of annotations.
	const withData, withNotes = 6, 13
	c.createEach(0, withData, func(name string) client.Object {
		return harness.WithRole(harness.Secret(teamNamespace, name, "key="+strings.Repeat("x", mebibyte-len("key"))), "bulk")
	})
	c.createEach(withData, withData+withNotes-1, func(name string) client.Object {
		return harness.Annotated(harness.WithRole(harness.Secret(previewNamespace, name, "key=1"), "bulk"), bulkyNote)
	})
	newest := harness.Annotated(harness.WithRole(harness.Secret(previewNamespace, numbered(withData+withNotes), "key=1"), "bulk"), bulkyNote)
	c.Create(newest)

	c.awaitHeld(previewNamespace, newest.Name, "8 MiB")
	c.AwaitDelivery(teamNamespace, "secret."+numbered(0), v1alpha1.ReasonDelivered)
	c.assertUnharmed()
}
