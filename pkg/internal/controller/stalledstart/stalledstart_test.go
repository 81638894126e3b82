package stalledstart

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
)

var (
	refused = condition.New(v1alpha1.ReasonUnobserved, "forbidden")
	hanging = condition.New(v1alpha1.ReasonUnobserved, "no answer")
)

func TestOnlySuccessAndAnEarlierOutageAreReplaced(t *testing.T) {
	for stored, want := range map[condition.Condition]bool{
		{Reason: v1alpha1.ReasonSynced}:     true,
		hanging:                             true,
		refused:                             false,
		{Reason: v1alpha1.ReasonExpiryHeld}: false,
		{}:                                  false,
	} {
		var conditions []metav1.Condition
		if stored.IsSet() {
			condition.SetReady(&conditions, 7, stored)
		}
		changed, after := replaceReady(&conditions, refused), stored
		if want {
			after = refused
		}
		if changed != want || !condition.Ready(conditions).Equal(after) || (want && conditions[0].ObservedGeneration != 7) {
			t.Errorf("from %v: changed is %t, and the conditions are %+v", stored, changed, conditions)
		}
	}
}

func TestPassIsRepeatedOnlyAfterAFailureOrForANewProblem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		problems := []condition.Condition{{}, refused, refused, refused, hanging, hanging}
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(len(problems))*lookEvery-time.Second)
		defer cancel()
		var passes []condition.Condition
		began := time.Now()
		follow(ctx, func() condition.Condition { return problems[time.Since(began)/lookEvery] }, func(_ context.Context, problem condition.Condition) error {
			if passes = append(passes, problem); len(passes) == 1 {
				return errors.New("conflict")
			}
			return nil
		})
		if !slices.Equal(passes, []condition.Condition{refused, refused, hanging}) {
			t.Errorf("got %v", passes)
		}
	})
}
