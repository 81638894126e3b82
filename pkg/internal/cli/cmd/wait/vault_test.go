package wait

import (
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

func TestAsSecret(t *testing.T) {
	for _, arg := range []string{"vaultsecret/db", " VaultSecrets/db", "vaultsecret.allotment.dev/db", "vaultsecrets.v1alpha1.allotment.dev/db"} {
		if got, was := asSecret(arg); got != "secret/db" || !was {
			t.Errorf("AsSecret(%q) = %q, %t", arg, got, was)
		}
	}
	for _, arg := range []string{"secret/db", "vaultsecret", "vaultsecret/garden/db", "vaultsecrets.example.com/db"} {
		if got, was := asSecret(arg); got != arg || was {
			t.Errorf("AsSecret(%q) = %q, %t", arg, got, was)
		}
	}
}

func TestWhatAVaultSecretSaysOfOurRequest(t *testing.T) {
	const synced, notFound = v1alpha1.ReasonSynced, v1alpha1.ReasonVaultNotFound
	now, asked := time.Now(), vaultProgress{requested: true, observedBefore: "old"}
	for name, c := range map[string]struct {
		progress                     vaultProgress
		reason, annotation, observed string
		oldSpec                      bool
		has, wants                   int64
		leaseLeft                    time.Duration
		want                         vaultStep
		stuck                        bool
		says                         string
	}{
		"no status yet":                   {want: keepWaiting},
		"the status of an earlier spec":   {reason: synced, oldSpec: true, want: keepWaiting},
		"ready before we asked":           {reason: synced, annotation: "old", observed: "old", want: requestRefresh},
		"an earlier request is open":      {reason: synced, annotation: "theirs", observed: "old", want: requestRefresh},
		"failing before we asked":         {reason: notFound, want: requestRefresh},
		"our request is open":             {progress: asked, reason: synced, annotation: "ours", observed: "old", want: keepWaiting, says: "not read Vault yet"},
		"ours is answered":                {progress: asked, reason: synced, annotation: "ours", observed: "ours", want: acceptRead},
		"a later one is answered":         {progress: asked, reason: synced, annotation: "latest", observed: "later", want: acceptRead},
		"ours was undone":                 {progress: asked, reason: synced, annotation: "old", observed: "old", want: requestRefresh},
		"nothing to read":                 {progress: asked, reason: notFound, annotation: "ours", observed: "old", stuck: true, says: "the cause"},
		"sealed":                          {progress: asked, reason: v1alpha1.ReasonVaultSealed, annotation: "ours", observed: "old", says: "the cause"},
		"the awaited version":             {progress: asked, reason: synced, annotation: "ours", observed: "ours", has: 3, wants: 3, want: acceptRead},
		"an earlier version":              {progress: asked, reason: synced, annotation: "ours", observed: "ours", has: 2, wants: 3, want: requestRefresh, says: "version 2"},
		"an earlier version, just now":    {progress: vaultProgress{requested: true, requestedAt: now}, reason: synced, annotation: "ours", observed: "ours", has: 2, wants: 3, says: "version 2"},
		"no version yet":                  {progress: asked, reason: notFound, annotation: "ours", observed: "old", wants: 1, says: "the cause"},
		"a version of a lease":            {reason: synced, leaseLeft: time.Hour, wants: 1, stuck: true, says: "no versions"},
		"a lease":                         {reason: synced, leaseLeft: time.Hour, want: acceptLease},
		"a lease that is being replaced":  {reason: synced, annotation: "theirs", leaseLeft: time.Hour, want: keepWaiting},
		"a lease that fails":              {reason: v1alpha1.ReasonVaultForbidden, leaseLeft: time.Hour, stuck: true, says: "the cause"},
		"a lease that nobody has renewed": {reason: synced, leaseLeft: -time.Hour, says: "has ended"},
	} {
		vs := &v1alpha1.VaultSecret{Status: v1alpha1.VaultSecretStatus{ObservedRefresh: c.observed, Version: c.has}}
		vs.Annotations = map[string]string{v1alpha1.AnnotationRefresh: c.annotation}
		if c.reason != "" {
			condition.SetReady(&vs.Status.Conditions, 0, condition.New(c.reason, "the cause"))
		}
		if c.oldSpec {
			vs.Generation++
		}
		if c.leaseLeft != 0 {
			vs.Status.LeaseExpiresAt = new(metav1.NewTime(now.Add(c.leaseLeft)))
		}
		var report Report
		if got := c.progress.judge(&report, vs, c.wants, now); got != c.want || report.stuck != c.stuck || !strings.Contains(report.Message, c.says) {
			t.Errorf("%s: got step %d and %+v", name, got, report)
		}
	}
}
