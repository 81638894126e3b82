package copies

import (
	"testing"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/model/world/worldtest"
)

func TestHeldCopyStaysListedThoughItHasLostItsLabel(t *testing.T) {
	w := worldtest.Sample(t)
	w.Hub.Namespaces["tenant-shop"].Annotations = map[string]string{v1alpha1.AnnotationTenantUID: "shop"}
	worldtest.AddSource(t, w, sourcetest.Secret("/image-pull-secret-for=default"))
	step := decideCert(w, nil)
	copied := step.Build(sourcetest.Secrets, time.Now())
	worldtest.AddSource(t, w, sourcetest.Secret("/image-pull-secret-for=default", "/paused=true"))
	delete(copied.GetLabels(), v1alpha1.LabelCopy)
	// Two watches bring the one edit, in either order.
	w.Hub.SetUnlabelled(step.Key, world.ReadObject(sourcetest.Secrets, copied))
	w.Hub.SetObject(step.Key, nil)
	w.Hub.SetAccount(step.Key.Namespace, "default", &world.Account{PullSecrets: []string{"cert"}, Added: []string{"cert"}})
	if steps := AtRest(w).PullSecretsSteps(audience.TargetOf(w, w.Hub, step.Key.Namespace)); len(steps) > 0 {
		t.Errorf("want the entry kept, got %+v", steps)
	}
	w.Hub.SetUnlabelled(step.Key, nil)
	if steps := AtRest(w).PullSecretsSteps(audience.TargetOf(w, w.Hub, step.Key.Namespace)); len(steps) != 1 || len(steps[0].PullSecrets) > 0 {
		t.Errorf("want the entry of a copy that is gone removed, got %+v", steps)
	}
}
