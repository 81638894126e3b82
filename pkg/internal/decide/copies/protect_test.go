package copies

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestWhatBecomesOfAProtectedCopy(t *testing.T) {
	const protected = "/protected=true"
	key := object.Key{Kind: kinds.Secrets, Namespace: "garden", Name: "cert"}
	type change func(*world.World, *corev1.Secret)
	edit := func(annotations ...string) change {
		return func(w *world.World, _ *corev1.Secret) { worldtest.AddSource(t, w, sourcetest.Secret(annotations...)) }
	}
	withdraw := func(w *world.World, _ *corev1.Secret) { w.Sources.DeleteSource(key); w.GoneSources.Insert(key) }
	admitOnly := func(roles ...string) change {
		return func(w *world.World, _ *corev1.Secret) {
			w.Tree.Tenants["acme"].Spec.Roles = append(v1alpha1.Roles{}, roles...)
		}
	}
	mistypeRole := func(w *world.World, _ *corev1.Secret) {
		secret := sourcetest.Secret(protected)
		secret.Labels[v1alpha1.LabelRole] = "tsl"
		worldtest.AddSource(t, w, secret)
	}
	rival := func(w *world.World, _ *corev1.Secret) {
		secret := sourcetest.Secret("/rename=cert")
		secret.Name = "a-rival"
		worldtest.AddSource(t, w, secret)
	}
	newGarden := func(w *world.World, _ *corev1.Secret) { w.Hub.Namespaces["garden"].UID = "new" }
	stripRole := func(_ *world.World, copied *corev1.Secret) { delete(copied.Labels, v1alpha1.LabelRole) }
	asKubeconfig := func(w *world.World, _ *corev1.Secret) {
		w.Members["eu"] = world.NewMember(&v1alpha1.MemberCluster{Spec: v1alpha1.MemberClusterSpec{KubeconfigSecretRef: v1alpha1.KubeconfigSecretRef{Name: "cert"}}})
	}
	membersOnly := func(w *world.World, _ *corev1.Secret) { w.Tree.Tenants["acme"].Spec.MembersOnly = new(true) }
	for name, c := range map[string]struct {
		shared  []string
		changes []change
		action  decide.Action
		why     Why
		loss    Loss
	}{
		"narrowed":                      {[]string{protected}, []change{edit(protected, "/tenants=tier=free")}, decide.Hold, RemovalHeld, LossNotInAudience},
		"narrowed and unprotected":      {[]string{protected}, []change{edit("/tenants=tier=free")}, decide.Hold, RemovalHeld, LossNotInAudience},
		"only unprotected":              {[]string{protected}, []change{edit()}, decide.Update, Wanted, ""},
		"renamed":                       {[]string{protected}, []change{edit(protected, "/rename=other")}, decide.Hold, RemovalHeld, LossNotInAudience},
		"withdrawn":                     {[]string{protected}, []change{withdraw}, decide.Hold, RemovalHeld, LossSourceWithdrawn},
		"retained and withdrawn":        {[]string{protected, "/deletion-policy=Retain"}, []change{withdraw}, decide.Hold, RemovalHeld, LossSourceWithdrawn},
		"gone from a new garden":        {[]string{protected}, []change{withdraw, newGarden, rival}, decide.Hold, RemovalHeld, LossSourceWithdrawn},
		"a rival wants its name":        {[]string{protected}, []change{rival}, decide.Hold, RemovalHeld, LossShadowed},
		"its role is mistyped":          {[]string{protected}, []change{admitOnly("tls"), mistypeRole}, decide.Hold, RemovalHeld, LossRoleChanged},
		"for members only":              {[]string{protected}, []change{membersOnly}, decide.Hold, RemovalHeld, LossMembersOnly},
		"for members only, and refused": {[]string{protected}, []change{membersOnly, admitOnly()}, decide.Delete, NotGranted, LossRoleRefused},
		"unprotected, for members only": {nil, []change{membersOnly}, decide.Delete, NotGranted, LossMembersOnly},
		"refused":                       {[]string{protected}, []change{admitOnly()}, decide.Delete, NotGranted, LossRoleRefused},
		"withdrawn and refused":         {[]string{protected}, []change{withdraw, admitOnly()}, decide.Delete, NotGranted, LossRoleRefused},
		"refused, without its label":    {[]string{protected}, []change{stripRole, admitOnly()}, decide.Delete, NotGranted, LossRoleRefused},
		"no longer required, refused":   {[]string{protected, "/required=true"}, []change{admitOnly(), edit(protected)}, decide.Delete, NotGranted, LossRoleRefused},
		"used as a kubeconfig":          {[]string{protected}, []change{asKubeconfig}, decide.Delete, NotGranted, LossKubeconfig},
		"protected and narrowed":        {nil, []change{edit(protected, "/tenants=tier=free")}, decide.Protect, RemovalHeld, LossNotInAudience},
		"protected with a wrong value":  {nil, []change{edit("/protected=yes please")}, decide.Protect, SourceHeld, ""},
		"protected with a wrong key":    {nil, []change{edit("/protcted=true")}, decide.Protect, SourceHeld, ""},
		"invalid and not protected":     {nil, []change{edit("/protected=false", "/tenats=a")}, decide.Hold, SourceHeld, ""},
	} {
		w := worldtest.Sample(t)
		w.Hub.Namespaces["tenant-shop"].Annotations = map[string]string{v1alpha1.AnnotationTenantUID: "shop"}
		worldtest.AddSource(t, w, sourcetest.Secret(c.shared...))
		copied := decideCert(w, nil).Build(sourcetest.Secrets, time.Now()).(*corev1.Secret)
		for _, change := range c.changes {
			change(w, copied)
		}
		step := decideCert(w, copied)
		assertStep(t, name, step, c.action, c.why)
		if step.Loss != c.loss {
			t.Errorf("%s: the loss is %q, want %q", name, step.Loss, c.loss)
		}
		if removes := ConfirmRemoval(w, step).Action.Removes(); removes != (c.why == RemovalHeld || c.action == decide.Delete) || Prune(w, step).Action != step.Action {
			t.Errorf("%s: confirming removes it: %t; pruning gives %s", name, removes, Prune(w, step).Action)
		}
		if c.action == decide.Protect {
			MarkProtected(object.MetadataOf(copied))
			withdraw(w, copied)
			assertStep(t, name+", marked and withdrawn", decideCert(w, copied), decide.Hold, RemovalHeld)
		}
	}
}
