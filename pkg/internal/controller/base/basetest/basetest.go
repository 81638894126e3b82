// Package basetest has stand-ins for the unit tests of reconcilers.
package basetest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

// Calls records what a reconciler does, in order. The zero value is ready to use.
type Calls struct {
	lock     sync.Mutex
	made     []string
	failures map[string]error
}

// Add records a call, and returns the error that Fail has set for it.
func (c *Calls) Add(format string, args ...any) error {
	c.lock.Lock()
	defer c.lock.Unlock()
	call := fmt.Sprintf(format, args...)
	c.made = append(c.made, call)
	return c.failures[call]
}

// Fail makes a call fail from now on. With nil, the call succeeds again.
func (c *Calls) Fail(call string, err error) {
	c.lock.Lock()
	defer c.lock.Unlock()
	if c.failures == nil {
		c.failures = map[string]error{}
	}
	c.failures[call] = err
}

// Expect fails the test unless exactly these calls were made since the last Expect.
func (c *Calls) Expect(t *testing.T, want ...string) {
	t.Helper()
	c.lock.Lock()
	defer c.lock.Unlock()
	if !slices.Equal(c.made, want) {
		t.Errorf("got the calls %q, want %q", c.made, want)
	}
	c.made = nil
}

// Events implements base.Events. It records each Event as a call such as "warn Paused".
type Events struct{ Calls *Calls }

// Note records "note REASON".
func (e Events) Note(_ *corev1.ObjectReference, reason, _ string) { _ = e.Calls.Add("note %s", reason) }

// Warn records "warn REASON".
func (e Events) Warn(_ *corev1.ObjectReference, problem condition.Condition) {
	_ = e.Calls.Add("warn %s", problem.Reason)
}

// WarnNow records "warn now REASON".
func (e Events) WarnNow(_ context.Context, _ *corev1.ObjectReference, problem condition.Condition) error {
	return e.Calls.Add("warn now %s", problem.Reason)
}

// The errors with which the API server refuses a write.
var (
	ErrConflict = apierrors.NewConflict(schema.GroupResource{}, "", errors.New("the object has been modified"))
	ErrNotFound = apierrors.NewNotFound(schema.GroupResource{}, "")
	ErrInternal = apierrors.NewInternalError(errors.New("etcd is down"))
)
