package chaos

import (
	"slices"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// There are few names, so that changes often hit the same object.
var (
	tenantNames = []string{"t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7", "t8", "t9"}
	// treeNames has the tenants and the folders, in the order in which one is usually above another.
	treeNames  = slices.Concat(folderNames[:1], tenantNames[:2], folderNames[1:], tenantNames[2:])
	plainNames = []string{"p0", "p1", "p2"}
	// A name that starts with c is a ConfigMap's, and one with w a Widget's.
	gardenNames = []string{"s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "c0", "c1", "w0", "w1"}
	teamNames   = []string{"s7", "u0", "c2"}
	roleNames   = []string{"r0", "r1", "r2", "r3"}
)

const (
	// writeNumberKey is the annotation with which the run numbers each of its own writes.
	writeNumberKey = "chaos.test/step"
	// optInLabel is the label by which a source may select a plain namespace.
	optInLabel = "opt"
	// inheritedLabel is the label that Tenants set in spec.namespaceMetadata.
	inheritedLabel = "team"
	// secondShareSuffix ends the annotations that define a source's second share.
	secondShareSuffix = ".ca"
	// misspeltAnnotation makes a source invalid.
	misspeltAnnotation = v1alpha1.Prefix + "tenats"
)

// changes has every kind of random change. A change is drawn in proportion to its weight, so an edit of this table
// alters what every seed does.
var changes = []struct {
	name   string
	weight int
	make   func(*run)
}{
	{"create a Tenant", 10, func(r *run) { r.createTenant(pick(r, tenantNames...)) }},
	{"delete a Tenant", 2, (*run).deleteTenant},
	{"parent", 4, (*run).moveTenant},
	{"roles", 8, (*run).changeRoles},
	{"denied roles", 6, (*run).changeDeniedRoles},
	{"folder", 6, (*run).changeFolder},
	{"Tenant labels", 6, (*run).relabelTenant},
	{"Tenant policy", 6, (*run).changeTenantPolicy},
	{"Subtenant", 8, (*run).changeSubtenant},
	{"namespace", 6, (*run).changeNamespace},
	{"create a source", 16, func(r *run) { r.createSource(r.anySource()) }},
	{"withdraw a source", 4, (*run).withdrawSource},
	{"replace a source", 2, (*run).replaceSource},
	{"rotate", 16, func(r *run) { r.rotate(r.anySource()) }},
	{"revoke, then rotate", 4, (*run).revokeThenRotate},
	{"audience", 8, (*run).changeAudience},
	{"source policy", 8, (*run).changeSourcePolicy},
	{"protection", 6, (*run).changeProtection},
	{"confirm a removal", 3, (*run).confirmRemoval},
	{"foreign object", 5, (*run).changeForeignObject},
	{"tamper", 8, (*run).tamperWithCopy},
	{"share of a budget", 18, (*run).changeShare},
	{"folder under a budget", 6, (*run).disturbBudgetedFolder},
	{"pod under a budget", 4, (*run).changeUsage},
	{"a Tenant's members", 8, (*run).changeMembers},
	{"the member's labels", 1, (*run).relabelMember},
	{"access", 6, (*run).changeAccess},
	{"tamper with access", 2, (*run).tamperWithAccess},
	{"ServiceAccount", 3, (*run).changeServiceAccount},
	{"renew a preview", 3, (*run).renew},
	{"guards", 1, (*run).toggleGuards},
	{"pod that reads a copy", 6, (*run).changeReader},
	{"rotate the fleet's source", 1, (*run).rotateForFleet},
	{"try a value on the fleet", 2, (*run).changeRiskySource},
	{"tamper with the fleet", 3, (*run).tamperWithFleet},
	{"stop or start the canary", 2, (*run).changeCanary},
	{"promote", 3, (*run).promoteAny},
	{"the fleet's tenants", 1, (*run).changeFleetTenant},
	{"workload", 5, (*run).changeWorkload},
	{"value in Vault", 2, (*run).changeVault},
	// The last two write nothing, and so do not count as changes.
	{"try guarded writes", 6, (*run).tryGuardedWrites},
	{"ask whether a value is unused", 4, (*run).judgeAnyWaitUnused},
}

// makeRandomChange draws a change and makes it. It returns 1 if the change took effect, and 0 if not.
func (r *run) makeRandomChange() int {
	r.reseed()
	var weighted []int
	for i, c := range changes {
		for range c.weight {
			weighted = append(weighted, i)
		}
	}
	c := changes[pick(r, weighted...)]
	before := len(r.steps)
	c.make(r)
	if len(r.steps) == before {
		return 0
	}
	r.changes[c.name]++
	return 1
}

// populate creates the objects that the first round starts from.
func (r *run) populate() {
	r.reseed()
	r.addMember()
	for _, name := range folderNames {
		r.createFolder(name)
	}
	for _, name := range tenantNames {
		r.createTenant(name)
	}
	for _, name := range plainNames {
		r.create(harness.Namespace(name), "")
	}
	for _, name := range gardenNames {
		r.createSource(hubRef(garden, name))
	}
	r.populateNoisyTeam()
	for _, name := range budgetedTenants {
		r.createBudgeted(name)
	}
	r.populateVault()
	r.populateFleet()
}
