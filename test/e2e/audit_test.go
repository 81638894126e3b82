package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// auditLine is one line of the audit record in the controller's log.
type auditLine struct {
	Record, Source, Tenant, Namespace, Reason, Epoch string
	ByController                                     bool
}

func auditLines(log, record string) (lines []auditLine) {
	for text := range strings.Lines(log) {
		if line := (auditLine{}); json.Unmarshal([]byte(text), &line) == nil && line.Record == record {
			lines = append(lines, line)
		}
	}
	return lines
}

// runAuditQuery runs one of the jq queries in docs/reference/audit.md on a log. The queries ask about Secret garden/db at the given time.
func runAuditQuery(t *testing.T, query int, log string, at time.Time) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/reference/audit.md")
	harness.Must(t, err)
	dir := t.TempDir()
	harness.Must(t, os.WriteFile(filepath.Join(dir, "allotment.log"), []byte(log), 0o600))
	script := regexp.MustCompile("(?s)```sh\n(jq .*?)```").FindAllStringSubmatch(string(page), -1)[query][1]
	script = regexp.MustCompile(`--arg at \S+`).ReplaceAllString(script, "--arg at "+at.UTC().Format(time.RFC3339))
	return harness.Run(t, append(harness.Env(t), "PATH="+os.Getenv("PATH")), "", "/bin/sh", "-ec", "cd "+dir+"\n"+script).OK()
}

func TestLogAloneSaysWhoHadASecretAndWhyTheyLostIt(t *testing.T) {
	t.Parallel()
	harness.RequireProgram(t, "jq")
	g := harness.NewGarden(t)
	db := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationTenants+"=env=prod")
	tenants := []string{"deleted", "pruned", "refused", "relabelled", "unseen"}
	g.Create(db)
	for _, name := range tenants {
		g.Create(harness.Labelled(harness.Tenant(name), "env=prod"))
	}
	g.AwaitCurrent(db, tenants...)
	g.AwaitDelivery(harness.GardenNamespace, "secret.db", v1alpha1.ReasonDelivered)
	awaitLines := func(record string, n int) {
		t.Helper()
		g.AwaitTrue(fmt.Sprint(n, " lines of ", record), func() bool { return len(auditLines(g.Controller.Log(), record)) == n })
	}
	awaitLines("Granted", len(tenants))
	g.Rotate(db)
	awaitLines("RotationEnded", 1)
	awaitLines("RotationStarted", 1)
	// The log gives times to the second.
	tuesday := time.Now()
	g.AwaitTrue("the next second", func() bool { return time.Now().Unix() > tuesday.Unix() })

	refused := harness.Tenant("refused")
	g.Edit(refused, func() { refused.Spec.Roles = v1alpha1.Roles{} })
	g.Label(harness.Tenant("relabelled"), "env=dev")
	g.Delete(harness.Tenant("deleted"))
	g.AwaitGone(harness.Namespace("tenant-deleted"))
	g.Annotate(db, v1alpha1.AnnotationProtected+"=true")
	g.AwaitTrue("the mark", func() bool {
		copied := harness.CopyOf(db, "pruned")
		return g.Exists(copied) && copied.Annotations[v1alpha1.AnnotationCopyPolicy] != ""
	})
	g.Label(harness.Tenant("pruned"), "env=dev")
	g.AwaitRemovalHeld("db", 1)
	g.Allotment("prune", "secret/db", "--yes").OK()
	awaitLines("Revoked", 4)
	awaitLines("RotationStarted", 1)

	t.Log("A copy goes while no controller runs. The next one's inventory makes up for the missing line.")
	g.Stop()
	first := g.Controller.Log()
	g.Create(harness.Labelled(harness.Tenant("late"), "env=prod"))
	g.Label(harness.Tenant("unseen"), "env=dev")
	g.Allotment("prune", "secret/db", "--yes").OK()
	g.Start()
	awaitLines("Granted", 1)
	log := "a line that is not JSON\n" + first + g.Controller.Log()

	if diff := cmp.Diff("hub tenant-deleted\nhub tenant-pruned\nhub tenant-refused\nhub tenant-relabelled\nhub tenant-unseen\n", runAuditQuery(t, 0, log, tuesday)); diff != "" {
		t.Errorf("who had it then (-want +got):\n%s", diff)
	}
	if now := runAuditQuery(t, 0, log, time.Now()); now != "hub tenant-late\n" {
		t.Errorf("it is now had by:\n%s", now)
	}
	harness.AssertContains(t, runAuditQuery(t, 1, log, tuesday), "hub tenant-deleted deleted NamespaceDeleted", "hub tenant-pruned pruned NotInAudience by someone else",
		"hub tenant-refused refused RoleRefused\n", "hub tenant-relabelled relabelled NotInAudience\n")
}

// The logger of controller-runtime samples: it drops all but a hundred similar lines in a second. The audit record must not lose
// any.
func TestEveryCopyHasItsLineAndEveryRemovalOneEvent(t *testing.T) {
	t.Parallel()
	const namespaces = 150
	g := harness.NewCluster(t).Garden()
	g.Allow(harness.BulkWork)
	for i := range namespaces {
		g.Create(harness.Labelled(harness.Namespace(fmt.Sprint("plain-", i)), fmt.Sprint("third=", i%3)))
	}
	db := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationNamespaceSelector+"=third")
	g.Create(db)
	g.Start(briefPruneDelay)
	awaitDeliveryCounts(g, db, v1alpha1.ReasonDelivered, namespaces, namespaces, 0)

	requests := g.RequestsDuring(func() {
		g.Annotate(db, v1alpha1.AnnotationNamespaceSelector+"=third!=0,third")
		harness.AssertContains(t, g.AwaitEvent("db", "Narrowed").Message, "Removed 50 copies")
		g.Delete(db)
		harness.AssertContains(t, g.AwaitEvent("db", "Withdrawn").Message, "Removed 100 copies")
	})
	if events := requests.Matching(harness.Match{Verb: harness.Write, Resource: "events"}); len(events) != 2 {
		t.Errorf("want two Events:\n%s", events)
	}
	reasons := map[string]int{}
	for _, line := range slices.Concat(auditLines(g.Controller.Log(), "Granted"), auditLines(g.Controller.Log(), "Revoked")) {
		if line.Source == "garden/db" && line.ByController && strings.HasPrefix(line.Namespace, "plain-") {
			reasons[line.Reason]++
		}
	}
	if diff := cmp.Diff(map[string]int{"Entitled": namespaces, "NotInAudience": 50, "SourceWithdrawn": 100}, reasons); diff != "" {
		t.Errorf("lines by reason (-want +got):\n%s", diff)
	}
}
