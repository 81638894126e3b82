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

// Survey asks who uses each of many sources. It lists each kind once and the pods once, however many sources there are.
// Call ReadObjects first. The sources are among those objects, so only then can the caller prepare a Comparison for Judge.
type Survey struct {
	Rules *settings.Rules
	Kinds []kinds.Kind
	// Hub and Members are as in a Question.
	Hub     *kube.Client
	Members []*v1alpha1.MemberCluster

	clusters []*clusterSurvey
	listed   map[cluster.ID]map[kinds.ID]Listed
}

// Comparison is what a Survey must know of the sources.
type Comparison struct {
	// Sources has the status of each source's Delivery, as in a Question. The survey adds the sources that only a copy names.
	Sources map[object.Key]v1alpha1.DeliveryStatus
	// HasPresentContent is called once for each copy, as in a Question. Of the copy's metadata, it gets only the marks that name its origin.
	HasPresentContent func(id cluster.ID, key object.Key, have *world.Object) bool
	// Reaches says whether a source can have copies in a namespace. Many teams have a source of the same name, and a pod
	// of another team says nothing about this one.
	Reaches func(src object.Key, id cluster.ID, namespace string) bool
}

// pods is listed beside the kinds that are copied.
const pods kinds.ID = "pods"

// HasRead says whether the objects of a kind could be read in a namespace.
func (s *Survey) HasRead(id cluster.ID, kind kinds.ID, namespace string) bool {
	listed, tried := s.listed[id][kind]
	return tried && listed.Has(namespace)
}

// HasJudged says whether the pods of a namespace could be judged against the copies of a kind.
func (s *Survey) HasJudged(id cluster.ID, kind kinds.ID, namespace string) bool {
	return s.HasRead(id, kind, namespace) && s.HasRead(id, pods, namespace)
}

// clusterSurvey is the part of a Survey for one cluster.
type clusterSurvey struct {
	*clusterScan
	survey *Survey
	scans  map[object.Key]*sourceScan
	unread Unread
}

func (s *Survey) inEachCluster(do func(*clusterSurvey)) {
	var running sync.WaitGroup
	for _, c := range s.clusters {
		running.Go(func() { do(c) })
	}
	running.Wait()
}

// ReadObjects reads all clusters at once. It calls visit for each object, from several goroutines.
func (s *Survey) ReadObjects(ctx context.Context, clusters []ScanTarget, visit func(cluster.ID, kinds.Kind, kinds.Object)) {
	s.listed = map[cluster.ID]map[kinds.ID]Listed{}
	for _, in := range clusters {
		s.clusters = append(s.clusters, &clusterSurvey{newClusterScan(in, s.Rules), s, map[object.Key]*sourceScan{}, Unread{Cluster: in.ID}})
		s.listed[in.ID] = map[kinds.ID]Listed{}
	}
	s.inEachCluster(func(c *clusterSurvey) {
		for _, kind := range s.Kinds {
			s.listed[c.ID][kind.ID] = ListWherePossible(ctx, c.Namespaces, func(namespace string) error { return c.readKind(ctx, kind, namespace, visit) })
			c.unread.AddListed(kind.GVK.Kind+" objects", s.listed[c.ID][kind.ID])
		}
	})
}

func (c *clusterSurvey) readKind(ctx context.Context, kind kinds.Kind, namespace string, visit func(cluster.ID, kinds.Kind, kinds.Object)) error {
	var options metav1.ListOptions
	if kind.ID == kinds.Secrets {
		// Helm's records are never copied, and in many clusters they are larger than all other Secrets together.
		options.FieldSelector = "type!=helm.sh/release.v1"
	}
	_, err := c.Client.For(kind).EachMatching(ctx, namespace, options, func(obj kinds.Object) {
		c.addObject(kind, obj)
		visit(c.ID, kind, obj)
	})
	if isNotServed(kind, err) {
		return nil
	}
	return err
}

// Judge compares the copies with their sources, and reads the pods. It returns a Report without gaps for each source,
// and the gaps of the whole survey. It can be called only once.
func (s *Survey) Judge(ctx context.Context, with Comparison) (bySource map[object.Key]Report, gaps []Gap) {
	past := newHistories(s.Hub, s.Rules, s.Members)
	s.inEachCluster(func(c *clusterSurvey) {
		c.followAll(ctx, with, past)
		c.compareCopies(func(key object.Key, have *world.Object) bool { return with.HasPresentContent(c.ID, key, have) })
		c.sortObjects(ctx)
		c.judgePods(ctx)
	})
	bySource, gaps = map[object.Key]Report{}, past.gaps
	for _, c := range s.clusters {
		gaps = slices.Concat(gaps, c.gaps, c.unread.Gaps("sources, copies and workloads may be missing"))
		for key, scan := range c.scans {
			bySource[key] = bySource[key].plus(scan.sortedReport(nil))
		}
	}
	s.clusters = nil // They have every object, which is most of the program's memory.
	return bySource, gaps
}

// followAll makes a scan for each source that the caller knows of, and for each that an object names.
func (c *clusterSurvey) followAll(ctx context.Context, with Comparison, past *histories) {
	s := c.survey
	scanOf := func(src object.Key) *sourceScan {
		if c.scans[src] == nil {
			kind := s.Kinds[slices.IndexFunc(s.Kinds, func(kind kinds.Kind) bool { return kind.ID == src.Kind })]
			scan, names := newSourceScan(Question{Rules: s.Rules, Kind: kind, Source: src, Hub: s.Hub, Delivery: with.Sources[src]}, past.namesOf(ctx, src))
			scan.reaches = func(key object.Key) bool {
				return s.HasRead(c.ID, key.Kind, key.Namespace) && with.Reaches(src, c.ID, key.Namespace)
			}
			c.follow(scan, names...)
			c.scans[src] = scan
		}
		return c.scans[src]
	}
	for src := range with.Sources {
		scanOf(src)
	}
	for key, named := range c.objects {
		if namespace, name, hasOrigin := strings.Cut(named.from, "/"); hasOrigin {
			c.follow(scanOf(object.Key{Kind: key.Kind, Namespace: namespace, Name: name}), key.Name)
		}
	}
}

func (c *clusterSurvey) judgePods(ctx context.Context) {
	s := c.survey
	// A pod can be judged only beside its copies.
	judged := slices.DeleteFunc(slices.Clone(c.Namespaces), func(namespace string) bool {
		return !slices.ContainsFunc(s.Kinds, func(kind kinds.Kind) bool { return kind.ID.HasKeys() && s.HasRead(c.ID, kind.ID, namespace) })
	})
	if len(judged) > 0 {
		c.judge = NewJudge(ctx, c.Client, s.Rules, nil)
		listed := c.readPods(ctx, judged)
		s.listed[c.ID][pods] = listed
		c.unread.AddListed("pods", listed)
	}
}
