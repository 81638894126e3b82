package schedule

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func TestSignalsThatAreSentMeanwhileCountAsOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		signal := NewSignal()
		signal.Send()
		signal.Send()
		if first, second := signal.Await(ctx), signal.Await(ctx); !first || second {
			t.Errorf("woken: %t and then %t, want once", first, second)
		}
		// A select picks at random among what is ready.
		for range 100 {
			signal.Send()
			if signal.Await(ctx) {
				t.Fatal("woken after the context has ended")
			}
		}
	})
}
