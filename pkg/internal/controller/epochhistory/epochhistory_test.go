package epochhistory

import (
	"context"
	"errors"
	"maps"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/allotment-dev/allotment/pkg/internal/controller/base/basetest"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/epochs"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// fixture stands in for the state and the store. It has one Tenant, acme, which gets a generated value.
type fixture struct {
	basetest.Calls
	State
	r     *Reconciler
	rules *settings.Rules

	unused, refused bool
	tenants         []string
	loaded          state.LoadedEpochs
	stored          *epochs.History
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{rules: sourcetest.Rules(t, nil), tenants: []string{"acme"}, loaded: state.LoadedEpochs{Garden: "garden"}}
	f.r = New(Config{State: f, Store: f})
	return f
}

func newLoadedFixture(t *testing.T) *fixture {
	t.Helper()
	f := newFixture(t)
	f.expectReconcile(t, nil, "read", "write [acme]", "replan all")
	return f
}

func (f *fixture) expectReconcile(t *testing.T, failure error, calls ...string) {
	t.Helper()
	if _, err := f.r.Reconcile(t.Context(), reconcile.Request{}); !errors.Is(err, failure) {
		t.Errorf("got the error %v, want %v", err, failure)
	}
	f.Expect(t, calls...)
}

func (f *fixture) Rules() *settings.Rules     { return f.rules }
func (f *fixture) GeneratesValues() bool      { return !f.unused }
func (f *fixture) Epochs() state.LoadedEpochs { return f.loaded }
func (f *fixture) AddInheritedEpochs(copies.EpochChanges, epochs.History) {
	_ = f.Add("look in clusters")
}

func (f *fixture) ChangesToEpochs(recorded epochs.History) copies.EpochChanges {
	changes := copies.EpochChanges{Entries: map[string]epochs.Entry{}}
	for _, name := range f.tenants {
		if recorded.Tenants[name].Holder == "" {
			changes.Entries[name] = epochs.Entry{Holder: name}
		}
	}
	if f.refused {
		changes.Refused = []*tenancy.Tenant{{}}
	}
	return changes
}

func (f *fixture) SetEpochs(recorded epochs.History, tenants []string) {
	f.loaded.History = recorded
	f.loaded.Failing = false
	if tenants == nil {
		_ = f.Add("replan all")
	} else {
		_ = f.Add("replan %v", tenants)
	}
}

func (f *fixture) SetEpochFailure(text.Advice) {
	f.loaded.Failing = true
	_ = f.Add("report failure")
}

func (f *fixture) Read(_ context.Context, garden types.UID) (epochs.History, *corev1.Secret, error) {
	if f.stored == nil {
		return epochs.History{}.ForGarden(garden), nil, f.Add("read")
	}
	return f.stored.ForGarden(garden), &corev1.Secret{}, f.Add("read")
}

func (f *fixture) Write(_ context.Context, recorded epochs.History, _ *corev1.Secret) error {
	err := f.Add("write %v", slices.Sorted(maps.Keys(recorded.Tenants)))
	if err == nil {
		f.stored = &recorded
	}
	return err
}

func TestUnusedFeatureCostsNoRequestAndNoReconcile(t *testing.T) {
	f := newFixture(t)
	f.unused = true
	f.expectReconcile(t, nil)
	if f.r.matters(state.Change{Type: state.TargetChanged}) {
		t.Error("a new namespace enqueues the history")
	}
}

func TestEntryIsStoredBeforeTheStateGetsIt(t *testing.T) {
	f := newLoadedFixture(t)
	f.expectReconcile(t, nil)
	f.tenants = append(f.tenants, "shop")
	f.Fail("write [acme shop]", basetest.ErrConflict)
	f.expectReconcile(t, basetest.ErrConflict, "read", "write [acme shop]")
	f.Fail("write [acme shop]", nil)
	f.expectReconcile(t, nil, "read", "write [acme shop]", "replan [shop]")
}

func TestFailureIsReportedUntilTheHistoryCanBeRead(t *testing.T) {
	f := newLoadedFixture(t)
	f.tenants = []string{"shop"}
	f.Fail("read", basetest.ErrInternal)
	f.expectReconcile(t, basetest.ErrInternal, "read", "report failure")
	f.tenants = nil
	f.Fail("read", nil)
	f.expectReconcile(t, nil, "read", "replan all")
}

func TestDeletedSecretForgetsOnlyTheNamesOfDeletedTenants(t *testing.T) {
	f := newLoadedFixture(t)
	f.loaded.History.Tenants["former"] = epochs.Entry{Holder: "former", Gone: true}
	f.stored = nil
	f.tenants = []string{"shop"}
	f.expectReconcile(t, nil, "read", "write [acme shop]", "replan [shop]")
}

func TestCopiesMatterOnlyWhileATenantIsRefused(t *testing.T) {
	f := newLoadedFixture(t)
	newCopy := state.Change{Type: state.HolderChanged}
	before := f.r.matters(newCopy)
	f.refused = true
	f.expectReconcile(t, nil, "look in clusters")
	if after := f.r.matters(newCopy); before || !after {
		t.Errorf("a new copy matters before the refusal: %t, and after it: %t", before, after)
	}
}
