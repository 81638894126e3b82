package estate

import (
	"encoding/json"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/test/harness"
)

func ownSecret() *corev1.Secret {
	return harness.Secret("own-apps", "own", "user=shop", "password=first")
}

func storedDigests(g *harness.Garden) (record *corev1.Secret, byKey map[string]string) {
	g.T.Helper()
	record, byKey = harness.Secret("own-apps", "allotment-digests"), map[string]string{}
	g.AwaitPresent(record)
	g.Get(record)
	var digests struct {
		Objects map[string]struct {
			Keys []struct{ Name, Digest, Change string }
		}
	}
	g.Must(json.Unmarshal(record.Data["digests.json"], &digests))
	for _, key := range digests.Objects["secrets/own"].Keys {
		byKey[key.Name] = key.Digest + " " + key.Change
	}
	return record, byKey
}

// BuildDigests adds a workload with restart-any, and the digests of the Secret that it reads.
func BuildDigests(g *harness.Garden) {
	g.T.Helper()
	g.Create(harness.Namespace("own-apps"), ownSecret(), harness.RestartingForAny(standin.Deployment("own-apps", "api", "own")))
	storedDigests(g)
	g.AwaitQuiet()
}

// AssertDigestsGoOn checks that the stored digests still tell which key has changed.
func AssertDigestsGoOn(g *harness.Garden) {
	g.T.Helper()
	own := ownSecret()
	record, before := storedDigests(g)
	version := record.ResourceVersion
	g.Edit(own, func() { own.Data["password"] = []byte("second") })
	g.AwaitObject(record, "to be written", func() bool { return record.ResourceVersion != version })
	if _, after := storedDigests(g); after["user"] != before["user"] || !strings.HasSuffix(after["password"], " updated") {
		g.T.Errorf("the keys were %v and are %v, but only the password has changed", before, after)
	}
}
