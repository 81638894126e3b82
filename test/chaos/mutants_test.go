package chaos

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const root = "../.."

// mutant is the controller, or its chart, with one line changed.
type mutant struct {
	name   string
	breaks rule
	// faults has parts of the names of the faults that it takes to show the break. The others would only cost time.
	faults         string
	file, from, to string
}

var mutants = []mutant{
	{
		"overwrites foreign objects", ruleOnlyOurs, "", "pkg/internal/decide/copies/takeover.go",
		"case retained, policy == source.Overwrite:", "case retained, policy != source.Adopt:",
	},
	{
		"replaces where it could update", ruleCopiesStay, "", "pkg/internal/decide/copies/copy.go",
		"case canUpdate:", "case canUpdate && !ours:",
	},
	{
		"trusts its watch on Tenants", ruleEntitled, "a watch", "pkg/internal/observe/state/barrier_reader.go",
		"{r.tenants.CatchUp, ", "{",
	},
	{
		"forgets protection with the source", ruleProtected, "", "pkg/internal/decide/copies/protect.go",
		"|| (have.HasPolicy(object.PolicyProtected) &&", "|| (src != nil && have.HasPolicy(object.PolicyProtected) &&",
	},
	{
		"lifts protection when the tree breaks", ruleProtected, "", "pkg/internal/model/tenancy/deletion.go",
		"return t.Status.Protected || (", "return false && t.Status.Protected || false && (",
	},
	{
		"raises without waiting for the room", ruleWithinBudget, "overlap", "pkg/internal/decide/budget/raises.go",
		"b != nil && fits; b = b.from {", "b != nil && fits && false; b = b.from {",
	},
	{
		"gives access before the quota is in force", ruleWithinBudget, "", "pkg/internal/decide/copies/access.go",
		"s.Action == decide.Create && isAccess(", "false && isAccess(",
	},
	{
		"withdraws access when the tree breaks", ruleAccess, "", "pkg/internal/decide/copies/access.go",
		"[v1alpha1.LabelAccess]) >= 0", "[v1alpha1.LabelAccess]) >= -1",
	},
	{
		"drops a team's own pull secret", rulePullSecrets, "", "pkg/internal/decide/copies/pull_secrets.go",
		"mergeLists(account.PullSecrets, account.Added, step.Added)", "mergeLists(account.PullSecrets, account.PullSecrets, step.Added)",
	},
	{
		"serves a member that is not selected", ruleEntitled, "", "pkg/internal/decide/audience/target.go",
		"case selected:", "case selected || t.Namespace != nil:",
	},
	{
		"deletes a protected namespace in a member", ruleNamespacesStay, "protected tenant", "pkg/internal/controller/tenantfinalizer/delete.go",
		"return !provision.TakesMembersAlong(live, inHub), nil", "return false && !provision.TakesMembersAlong(live, inHub), nil",
	},
	{
		"says nothing of a dead member", ruleGreenMeansSeen, "member for long", "pkg/internal/controller/member/connect.go",
		"return r.unreachable(ctx, m, err), nil\n\t}\n\tid,", "return condition.Condition{}, err\n\t}\n\tid,",
	},
	{
		"stops writing while a write fails", ruleIsolation, "bystander", "pkg/internal/deliver/syncer/queue.go",
		"\treturn q.writers\n", "\treturn q.writers * (1 - min(len(q.failures), 1))\n",
	},
	{
		"lets anyone delete a copy", ruleGuards, "", "charts/allotment/templates/guards/copies.yaml",
		"request.operation != 'DELETE' || !variables.wasCopy ||", "true ||",
	},
	{
		"gives a child the values of its root", ruleEntitled, "", "pkg/internal/decide/copies/desired.go",
		"tenant := t.Chain[0]", "tenant := t.Chain[len(t.Chain)-1]",
	},
	{
		"restarts more than once a minute", ruleRestarts, "", "pkg/internal/decide/rotation/pacing.go",
		"const minInterval = time.Minute", "const minInterval = time.Second",
	},
	{
		"is a wave ahead", ruleWaves, "incident", "pkg/internal/decide/copies/waves.go",
		"max(audience.WaveOf(t, src), 1) <= g.Open", "max(audience.WaveOf(t, src), 1) <= g.Open+1",
	},
	{
		"overlooks old pods", ruleUnused, "", "pkg/internal/observe/usage/usage.go",
		"if w.State != rotation.Current {", "if w.State == rotation.Unknown {",
	},
	{
		"forgets a failure when the canary stops", ruleWaves, "incident", "pkg/internal/decide/rotation/evidence.go",
		"failure.WellSince = time.Time{}\n\t\t\tstillFailing = true", "if stillFailing = true; slices.ContainsFunc(workloads, func(u WorkloadEvidence) bool { return u.WorkloadID == failure.WorkloadID && u.State == Skipped }) { continue }",
	},
	{
		"makes a missing copy from the source", ruleWaves, "incident", "pkg/internal/decide/copies/waves.go",
		"if !isShut {", "if !isShut || step.Have == nil {",
	},
	{
		"leaves the value on trial in a shut wave", ruleWaves, "incident", "pkg/internal/decide/copies/waves.go",
		"keepsTrial: g.Open == 0}", "keepsTrial: true}",
	},
	{
		"overlooks an exit in the soak", ruleWaves, "incident", "pkg/internal/decide/rotation/workload_evidence.go",
		"case !u.HasTrial:\n\t\treturn WorkloadStatus{}", "case !u.HasTrial || u.State != Failed:\n\t\treturn WorkloadStatus{}",
	},
	{
		"does not soak", ruleWaves, "incident", "pkg/internal/decide/rotation/advance.go",
		"case !f.Soaked:", "case !f.Soaked && false:",
	},
	{
		"overlooks a hand edit", ruleUnused, "incident", "pkg/internal/model/world/managed_fields.go",
		"|| neverStamped {", "|| neverStamped || true {",
	},
	{
		"overlooks a former member", ruleUnused, "forget", "pkg/internal/observe/usage/histories.go",
		"range garden.FormerMembers(h.members) {", "range garden.FormerMembers(h.members)[:0] {",
	},
	{
		"keeps the stable content in the state", ruleNoLeak, "", "pkg/internal/decide/rotation/record.go",
		`json:"-"`, `json:"content"`,
	},
	{
		"empties a Secret while Vault is down", ruleVault, "Vault", "pkg/internal/controller/vaultsecret/secret.go",
		"a.live.Type, a.live.Data))", "a.live.Type, nil))",
	},
	{
		"revokes a lease that is in use", ruleLeases, "", "pkg/internal/controller/vaultsecret/delivery.go",
		`return a.stillUsed == "", nil`, "return true, nil",
	},
	{
		"ignores denied roles", ruleEntitled, "", "pkg/internal/model/tenancy/chain.go",
		"return slices.Contains(t.Spec.DeniedRoles, role)", "return false && slices.Contains(t.Spec.DeniedRoles, role)",
	},
	{
		"gives a folder a namespace", ruleFolders, "", "pkg/internal/model/tenancy/tree.go",
		"t := &Tenant{Tenant: obj}", "obj = obj.DeepCopy()\n\tobj.Spec.Folder = false\n\tt := &Tenant{Tenant: obj}",
	},
	{
		"grants a folder nothing of its budget", ruleConverges, "", "pkg/internal/decide/budget/divide.go",
		"return ks.present && less(", "return ks.present && !ks.share.Tenant.Spec.Folder && less(",
	},
	{
		"ends a preview early", ruleExpiry, "", "pkg/internal/decide/expiry/expiry.go",
		"end, notice := start.Add(ttl),", "end, notice := start.Add(ttl/2),",
	},
	{
		"ends a preview without a warning", ruleExpiry, "", "pkg/internal/controller/subtenant/expiry.go",
		"if decision.Action == expiry.Warn {", "if decision.Action == expiry.Warn {\n\t\treturn true, 0, nil\n\t} else if false {",
	},
}

// The runs against the mutants are long, and so are seldom made. This shows at once when one has lost its line.
func TestEachMutantFindsItsLine(t *testing.T) {
	for _, m := range mutants {
		t.Run(m.name, func(t *testing.T) { m.mutate(t) })
	}
}

// mutate returns the file with its line changed.
func (m mutant) mutate(t *testing.T) []byte {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(root, m.file))
	if err != nil {
		t.Fatal(err)
	}
	if n := strings.Count(string(text), m.from); n != 1 {
		t.Fatalf("%s has %q %d times; point the mutant at the line that now keeps the rule", m.file, m.from, n)
	}
	return []byte(strings.Replace(string(text), m.from, m.to, 1))
}
