package restore

import (
	"flag"
	"path/filepath"
	"slices"
	"testing"

	"github.com/allotment-dev/allotment/test/harness"
)

var addFlag = flag.String("add", "", "First store what this version writes in testdata/NAME")

func TestStoredSetsAreTakenOverWithoutARewrite(t *testing.T) {
	t.Parallel()
	if *addFlag != "" {
		t.Run("store", func(t *testing.T) {
			w := newWorld(t)
			w.start()
			buildEstate(w.Garden)
			w.buildOutposts()
			w.store(filepath.Join("testdata", *addFlag))
		})
	}
	sets, err := filepath.Glob("testdata/*")
	if len(sets) == 0 {
		t.Fatalf("no stored set was found: %v", err)
	}
	for _, set := range sets {
		t.Run(filepath.Base(set), func(t *testing.T) {
			w := newWorld(t)
			w.load(set)
			w.start()
			// The stored Deliveries name the old cluster's versions, so this shows that the controller is at work.
			registry := source("registry")
			w.Get(registry)
			w.AwaitTrue("the Delivery to be renewed", func() bool {
				return w.AwaitDelivery(registry.Namespace, "secret.registry", "Delivered").Status.SourceVersion == registry.ResourceVersion
			})
			w.AwaitReady(append(tenants, "abroad")...)
			w.AwaitTrue("the stored lease to be looked up", func() bool { return w.vault.count("lookup", "database/creds/app/1") > 0 })
			w.AwaitQuiet()

			writes := harness.Match{Verb: harness.Write}
			for _, write := range slices.Concat(w.Proxy.Requests(writes), w.memberProxy.Requests(writes)) {
				if slices.Contains([]string{"namespaces", "secrets", "configmaps", "serviceaccounts", "rolebindings", "widgets"}, write.Resource) &&
					!builtIn(write.Namespace) {
					t.Errorf("the controller wrote: %v", write)
				}
			}
			assertInCharge(w.Garden)
			w.assertInChargeOfOutposts()
		})
	}
}
