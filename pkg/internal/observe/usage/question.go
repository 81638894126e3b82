package usage

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/history"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// askCluster answers the question for one cluster.
func (q Question) askCluster(ctx context.Context, in ScanTarget, past map[string]history.Name) Report {
	c := newClusterScan(in, q.Rules)
	s, names := newSourceScan(q, past)
	c.follow(s, names...)
	if err := q.readCopies(ctx, c, s); err != nil {
		return Report{Gaps: []Gap{gapOf(in.ID, "", "the copies", err)}}
	}
	c.compareCopies(func(key object.Key, have *world.Object) bool {
		return have.Source(key.Kind) == q.Source && q.HasPresentContent(in.ID, key, have)
	})
	c.sortObjects(ctx)
	if !q.Kind.ID.HasKeys() {
		return s.sortedReport(nil)
	}
	c.judge = NewJudge(ctx, in.Client, q.Rules, nil)
	c.readPodsOfOne(ctx)
	r := s.sortedReport(c.gaps)
	r.tooSoon = c.judge.Now.Before(s.lastChange().Add(q.Rules.Margin()))
	return r
}

// readCopies finds the copies by their marks, whatever they are called. It then reads every object that has one of
// their names.
func (q Question) readCopies(ctx context.Context, c *clusterScan, s *sourceScan) error {
	api, path := c.Client.For(q.Kind), q.Source.Path()
	// No label selector can narrow this list. A retained copy has no label, and the Delivery that knew its name may be
	// gone.
	_, err := api.EachMetadata(ctx, "", func(obj metav1.Object) {
		if marks := obj.GetAnnotations(); marks[v1alpha1.AnnotationSource] != path && marks[v1alpha1.AnnotationRetainedFrom] != path {
			return
		}
		if from, _ := c.originOf(world.ReadMetadata(q.Kind, obj)); from == path {
			c.follow(s, obj.GetName())
		}
	})
	if isNotServed(q.Kind, err) {
		return nil
	}
	for name := range c.byName {
		if err == nil {
			_, err = api.Named(name.Name).Each(ctx, "", "", func(obj kinds.Object) { c.addObject(q.Kind, obj) })
		}
	}
	return err
}
