package restore

import (
	"flag"
	"path/filepath"
	"slices"
	"testing"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/estate"
)

var addFlag = flag.String("add", "", "First store what this version writes in testdata/NAME")

// beforeProtection are the sets from versions without protection, waves and tokens.
var beforeProtection = []string{"v1alpha1", "kind-annotation"}

// beforeTeams are the sets from versions without budgets, expiry and membersOnly.
var beforeTeams = []string{"v1alpha1", "kind-annotation", "protection-and-waves"}

// withoutWork are the sets that were stored with no work under way.
var withoutWork = append(slices.Clone(beforeTeams), "budgets-and-expiry")

// withoutRecords are the sets from versions that kept no record of a rotation, and no history.
var withoutRecords = append(slices.Clone(withoutWork), "work-under-way")

// withoutLostMarks are the sets from versions that remembered no annotation, field or epoch.
var withoutLostMarks = append(slices.Clone(withoutRecords), "stable-content-and-history")

// withoutFolders are the sets from versions without folders, denied roles and renames.
var withoutFolders = append(slices.Clone(withoutLostMarks), "remembered-marks")

// withoutDigests are the sets from versions without restart-any.
var withoutDigests = append(slices.Clone(withoutFolders), "folders")

// withoutAges are the sets from versions that kept no age and no expiry.
var withoutAges = append(slices.Clone(withoutDigests), "digests")

func TestStoredSetsAreTakenOverWithoutARewrite(t *testing.T) {
	t.Parallel()
	if *addFlag != "" {
		t.Run("store", func(t *testing.T) {
			w := newEnvironment(harness.NewQuotaCluster(t))
			w.start(estate.RestartFlags...)
			estate.Build(w.Garden)
			w.BuildIntegrations()
			estate.BuildProtection(w.Garden)
			estate.BuildRotation(w.Garden)
			w.BuildTeams()
			estate.BuildLostMarks(w.Garden)
			estate.BuildFolders(w.Garden)
			estate.BuildDigests(w.Garden)
			estate.BuildAges(w.Garden)
			estate.BuildWorkUnderWay(w.Garden)
			w.store(filepath.Join("testdata", *addFlag))
		})
	}
	sets, err := filepath.Glob("testdata/*")
	if len(sets) == 0 {
		t.Fatalf("no stored set was found: %v", err)
	}
	for _, set := range sets {
		t.Run(filepath.Base(set), func(t *testing.T) {
			var controllers []string
			withTeams := !slices.Contains(beforeTeams, filepath.Base(set))
			if withTeams {
				controllers = []string{controlplane.QuotaController}
			}
			w := newEnvironment(harness.NewCluster(t, controllers...))
			w.load(set)
			storedLifetimes := w.lifetimes()
			withWork := !slices.Contains(withoutWork, filepath.Base(set))
			if withWork {
				w.start(estate.RestartFlags...)
			} else {
				w.start()
			}
			// The stored Deliveries have resourceVersions from the old cluster. A current one shows that the controller is at work.
			registry := estate.Source("registry")
			w.Get(registry)
			w.AwaitTrue("the Delivery to be renewed", func() bool {
				return w.AwaitDelivery(registry.Namespace, "secret.registry", "Delivered").Status.SourceVersion == registry.ResourceVersion
			})
			w.AwaitTakeover()
			w.AwaitQuiet()

			w.AssertUntouched()
			w.assertNoSourceIsYoungerThanItsCopies()
			estate.AssertManaged(w.Garden)
			w.AssertIntegrationsManaged()
			if withWork {
				estate.AssertWorkGoesOn(w.Garden)
			}
			if withTeams {
				w.AssertTeamsGoOn()
			}
			for _, feature := range []struct {
				without []string
				assert  func(*harness.Garden)
			}{
				{withoutRecords, estate.AssertStableContentIsKept},
				{withoutLostMarks, estate.AssertLostMarksAreRemembered},
				{withoutFolders, estate.AssertFoldersGoOn},
				{withoutDigests, estate.AssertDigestsGoOn},
				{withoutAges, func(g *harness.Garden) { estate.AssertAgesAreKept(g, storedLifetimes) }},
			} {
				if !slices.Contains(feature.without, filepath.Base(set)) {
					feature.assert(w.Garden)
				}
			}
			if !slices.Contains(beforeProtection, filepath.Base(set)) {
				estate.AssertProtectionHolds(w.Garden)
				estate.AssertRotationGoesOn(w.Garden)
			}
		})
	}
}
