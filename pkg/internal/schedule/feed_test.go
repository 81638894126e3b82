package schedule

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
)

type list []int

func (l *list) Add(n int) { *l = append(*l, n) }

func TestSlowHandlerHoldsUpNoPublisherAndMissesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, release := NewFeed[int](), make(chan struct{})
		var queued, handled list
		ctx, leave := context.WithCancel(t.Context())
		f.Subscribe(ctx, &queued)
		f.Follow(ctx, func(n int) bool { return n%2 == 1 }, func(n int) {
			<-release
			handled.Add(n)
		})
		go f.Run(t.Context())

		f.Publish(1)
		synctest.Wait()
		for _, n := range []int{2, 3, 1, 3} {
			f.Publish(n)
		}
		close(release)
		synctest.Wait()
		leave()
		synctest.Wait()
		f.Publish(5)
		synctest.Wait()

		// The second 1 came while the first was being handled, so it is handled again. The two 3s waited together.
		if !slices.Equal(queued, list{1, 2, 3, 1, 3}) || !slices.Equal(handled, list{1, 3, 1}) {
			t.Errorf("the queue got %v, and the handler %v", queued, handled)
		}
	})
}
