package chaos

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"reflect"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// Few names, so that changes collide.
var (
	tenantNames = []string{"t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7", "t8", "t9"}
	plainNames  = []string{"p0", "p1", "p2"}
	// A name that starts with c is a ConfigMap's, and one with w a Widget's.
	gardenNames = []string{"s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "c0", "c1", "w0", "w1"}
	teamNames   = []string{"s7", "u0", "c2"}
	roleNames   = []string{"r0", "r1", "r2", "r3"}
)

const (
	stampKey   = "chaos.test/step"
	optIn      = "opt"
	passedDown = "team"
	extraShare = ".ca"
	misspelt   = v1alpha1.Prefix + "tenats"
)

var changes = []struct {
	name   string
	weight int
	make   func(*run)
}{
	{"create a Tenant", 10, func(r *run) { r.createTenant(pick(r, tenantNames...)) }},
	{"delete a Tenant", 2, (*run).deleteTenant},
	{"parent", 4, (*run).moveTenant},
	{"roles", 8, (*run).changeRoles},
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
	{"tamper", 8, (*run).tamper},
	{"share of a budget", 14, (*run).changeShare},
	{"pod under a budget", 4, (*run).changeUsage},
	{"a Tenant's members", 8, (*run).changeMembers},
	{"the member's labels", 1, (*run).relabelMember},
	{"access", 6, (*run).changeAccess},
	{"tamper with access", 2, (*run).tamperWithAccess},
	{"ServiceAccount", 3, (*run).changeAccount},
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
	// These only look, and so do not count as changes.
	{"trespass", 6, (*run).trespass},
	{"ask whether a value is unused", 4, (*run).askAboutAny},
}

// change draws a change, and returns 1 if it took effect.
func (r *run) change() int {
	r.roll()
	var lots []int
	for i, c := range changes {
		for range c.weight {
			lots = append(lots, i)
		}
	}
	c, before := changes[pick(r, lots...)], len(r.steps)
	if c.make(r); len(r.steps) == before {
		return 0
	}
	r.changes[c.name]++
	return 1
}

func (r *run) populate() {
	r.roll()
	r.join()
	for _, name := range tenantNames {
		r.createTenant(name)
	}
	for _, name := range plainNames {
		r.create(harness.Namespace(name), "")
	}
	for _, name := range gardenNames {
		r.createSource(placeOf(garden, name))
	}
	r.populateNoisyTeam()
	for _, name := range budgeted {
		r.createBudgeted(name)
	}
	r.populateVault()
	r.populateFleet()
}

// attempt sends a request, which may well be refused: changes are drawn with no regard for the cluster's state.
func (r *run) attempt(send func(context.Context) error) bool {
	ctx, cancel := context.WithTimeout(r.Context(), harness.Patience)
	defer cancel()
	return send(ctx) == nil
}

func (r *run) read(object client.Object) bool {
	return r.attempt(func(ctx context.Context) error { return r.Client.Get(ctx, client.ObjectKeyFromObject(object), object) })
}

func (r *run) write(verb string, object client.Object, detail string, send func(context.Context) error) bool {
	r.stamp++
	confirmAbsences(object)
	harness.Annotated(object, stampKey+"="+strconv.Itoa(r.stamp))
	done := r.attempt(send)
	if done {
		r.note("%s %s: %s (revision %s)", verb, r.describe(object), detail, object.GetResourceVersion())
	}
	return done
}

func (r *run) create(object client.Object, detail string) bool {
	return r.write("create", object, detail, func(ctx context.Context) error { return r.Client.Create(ctx, object) })
}

// edit reads an object, and writes it if change, which says what it did, has altered it.
func (r *run) edit(object client.Object, change func() string) bool {
	if !r.read(object) || object.GetDeletionTimestamp() != nil {
		return false
	}
	before := object.DeepCopyObject()
	detail := change()
	if reflect.DeepEqual(before, object) {
		return false
	}
	return r.write("edit", object, detail, func(ctx context.Context) error { return r.Client.Update(ctx, object) })
}

// remove deletes an object that has been read.
func (r *run) remove(object client.Object, options ...client.DeleteOption) bool {
	uid := object.GetUID()
	r.witness.with(func(h *history) { h.deleted.Insert(uid) })
	done := r.attempt(func(ctx context.Context) error {
		err := r.Client.Delete(ctx, object, append(options, client.Preconditions{UID: &uid})...)
		if apierrors.IsForbidden(err) && object.GetDeletionTimestamp() == nil {
			r.witness.with(func(h *history) { h.deleted.Delete(uid); h.orphaned.Delete(uid) })
		}
		return err
	})
	if done {
		r.note("delete %s %v", r.describe(object), options)
	}
	return done
}

func (r *run) describe(object client.Object) string {
	kind := cmp.Or(object.GetObjectKind().GroupVersionKind().Kind, reflect.TypeOf(object).Elem().Name())
	name := kind + " " + path.Join(object.GetNamespace(), object.GetName())
	if r.Cluster == r.sites[member].Cluster {
		return name + " in the member"
	}
	return name
}

func label(object client.Object, changes ...string) string {
	if harness.Labelled(object, changes...); len(object.GetLabels()) == 0 {
		object.SetLabels(nil) // As it is read, so that no change is seen as none.
	}
	return fmt.Sprint("label ", changes)
}

func annotate(object client.Object, changes ...string) string {
	harness.Annotated(object, changes...)
	return "annotations " + strings.ReplaceAll(fmt.Sprint(object.GetAnnotations()), v1alpha1.Prefix, "")
}
