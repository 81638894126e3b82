package usage

import (
	"context"
	"slices"
	"strings"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Survey asks who uses each of many sources. It reads every copy and every pod once, however many sources there are.
type Survey struct {
	Rules *settings.Rules
	Kinds []kinds.Kind
	// Hub, Members and HasPresentContent are as in a Question.
	Hub               *kube.Client
	Members           []*v1alpha1.MemberCluster
	HasPresentContent func(id cluster.ID, key object.Key, have *world.Object) bool
	// Sources has the status of each source's Delivery, as in a Question. The survey adds the sources that only a copy names.
	Sources map[object.Key]v1alpha1.DeliveryStatus
	// Reaches says whether a source can have copies in a namespace. Many teams have a source of the same name, and a pod
	// of another team says nothing about this one.
	Reaches func(src object.Key, id cluster.ID, namespace string) bool
	// SawCopy is called for each copy, from several goroutines.
	SawCopy func(id cluster.ID, obj kinds.Object, have *world.Object, key object.Key)
}

// Findings are the answer to a Survey.
type Findings struct {
	// BySource has a Report, without gaps, for each source.
	BySource map[object.Key]Report
	Gaps     []Gap
	listed   map[cluster.ID]map[kinds.ID]Listed
}

// HasCopiesIn says whether the copies of a kind could be read in a namespace.
func (f Findings) HasCopiesIn(id cluster.ID, kind kinds.ID, namespace string) bool {
	listed, tried := f.listed[id][kind]
	return tried && listed.Has(namespace)
}

// HasPodsIn says whether the pods of a namespace could be judged against the copies of a kind.
func (f Findings) HasPodsIn(id cluster.ID, kind kinds.ID, namespace string) bool {
	return f.HasCopiesIn(id, kind, namespace) && f.HasCopiesIn(id, pods, namespace)
}

// pods is listed beside the kinds that are copied.
const pods kinds.ID = "pods"

// clusterSurvey is the part of a Survey for one cluster.
type clusterSurvey struct {
	Survey
	*clusterScan
	histories *histories
	scans     map[object.Key]*sourceScan
	listed    map[kinds.ID]Listed
}

// Ask reads all clusters at once. A failure becomes a Gap.
func (s Survey) Ask(ctx context.Context, clusters []ScanTarget) Findings {
	past := newHistories(s.Hub, s.Rules, s.Members)
	parts := make([]*clusterSurvey, len(clusters))
	var running sync.WaitGroup
	for i, in := range clusters {
		parts[i] = &clusterSurvey{s, newClusterScan(in, s.Rules), past, map[object.Key]*sourceScan{}, map[kinds.ID]Listed{}}
		running.Go(func() { parts[i].run(ctx) })
	}
	running.Wait()
	all := Findings{BySource: map[object.Key]Report{}, Gaps: past.gaps, listed: map[cluster.ID]map[kinds.ID]Listed{}}
	for _, part := range parts {
		all.Gaps = append(all.Gaps, part.gaps...)
		all.listed[part.ID] = part.listed
		for key, scan := range part.scans {
			all.BySource[key] = all.BySource[key].plus(scan.sortedReport(nil))
		}
	}
	return all
}

func (c *clusterSurvey) run(ctx context.Context) {
	c.hasPresentContent = func(key object.Key, have *world.Object) bool { return c.HasPresentContent(c.ID, key, have) }
	unread := Unread{Cluster: c.ID}
	for _, kind := range c.Kinds {
		c.listed[kind.ID] = ListWherePossible(ctx, c.Namespaces, func(namespace string) error { return c.readKind(ctx, kind, namespace) })
		unread.AddListed(kind.GVK.Kind+" objects", c.listed[kind.ID])
	}
	for key := range c.Sources {
		c.scanOf(ctx, key)
	}
	for key, named := range c.objects {
		if namespace, name, isCopy := strings.Cut(named.from, "/"); isCopy {
			c.follow(c.scanOf(ctx, object.Key{Kind: key.Kind, Namespace: namespace, Name: name}), key.Name)
		}
	}
	c.sortObjects(ctx)

	// A pod can be judged only beside its copies.
	judged := slices.DeleteFunc(slices.Clone(c.Namespaces), func(namespace string) bool {
		return !slices.ContainsFunc(c.Kinds, func(kind kinds.Kind) bool { return kind.ID.HasKeys() && c.listed[kind.ID].Has(namespace) })
	})
	if len(judged) > 0 {
		c.judge = NewJudge(ctx, c.Client, c.Rules, nil)
		c.listed[pods] = c.readPods(ctx, judged)
		unread.AddListed("pods", c.listed[pods])
	}
	c.gaps = append(c.gaps, unread.Gaps("copies and workloads may be missing")...)
}

// readKind reads the copies with their content, and all other objects without. Together, the two lists have each object once.
func (c *clusterSurvey) readKind(ctx context.Context, kind kinds.Kind, namespace string) error {
	api := c.Client.For(kind).InNamespace(namespace)
	_, err := api.Each(ctx, namespace, v1alpha1.LabelCopy, func(obj kinds.Object) {
		key, have := object.KeyOf(kind.ID, obj), world.ReadObject(kind, obj)
		c.addObject(key, obj, have)
		if have.IsCopy(c.HubID) {
			c.SawCopy(c.ID, obj, have, key)
		}
	})
	if err == nil {
		_, err = api.EachMetadata(ctx, "!"+v1alpha1.LabelCopy, func(obj metav1.Object) {
			c.addObject(object.KeyOf(kind.ID, obj), obj, world.ReadMetadata(kind, obj))
		})
	}
	if isNotServed(kind, err) {
		return nil
	}
	return err
}

func (c *clusterSurvey) scanOf(ctx context.Context, src object.Key) *sourceScan {
	if c.scans[src] == nil {
		i := slices.IndexFunc(c.Kinds, func(kind kinds.Kind) bool { return kind.ID == src.Kind })
		q := Question{Rules: c.Rules, Kind: c.Kinds[i], Source: src, Hub: c.Hub, Delivery: c.Sources[src]}
		s, names := newSourceScan(q, c.histories.namesOf(ctx, src))
		s.reaches = func(key object.Key) bool {
			return c.listed[key.Kind].Has(key.Namespace) && c.Reaches(src, c.ID, key.Namespace)
		}
		c.follow(s, names...)
		c.scans[src] = s
	}
	return c.scans[src]
}
