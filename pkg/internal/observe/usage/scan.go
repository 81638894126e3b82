package usage

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"
	"unique"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// clusterScan reads one cluster for any number of sources. It reads the copies first, and then the pods.
type clusterScan struct {
	ScanTarget
	rules *settings.Rules
	// byName has, for each name, the sources that a pod may have read under it.
	byName map[object.Name][]*sourceScan
	// objects has at least the objects that exist under any of those names.
	objects map[object.Key]namedObject
	judge   rotation.PodJudge
	// claims is read only once a pod with a PersistentVolumeClaim is found.
	claims map[types.NamespacedName][]rotation.VolumeUse
	gaps   []Gap
	// lock guards the scan while several namespaces are listed at once.
	lock sync.Mutex
}

// namedObject is what a verdict needs of an object, and no more, since there may be a hundred thousand.
type namedObject struct {
	*world.Object
	created time.Time
	// from is the "<namespace>/<name>" of the source that the object is a copy of. If retained is set, it was one.
	from     string
	retained bool
	present  bool
}

func newClusterScan(in ScanTarget, rules *settings.Rules) *clusterScan {
	return &clusterScan{ScanTarget: in, rules: rules, byName: map[object.Name][]*sourceScan{}, objects: map[object.Key]namedObject{}}
}

func (c *clusterScan) addGap(namespace, what string, err error) {
	c.gaps = append(c.gaps, gapOf(c.ID, namespace, what, err))
}

// follow has the pods that refer to some names judged for a source.
func (c *clusterScan) follow(s *sourceScan, names ...string) {
	for _, name := range names {
		if local := (object.Name{Kind: s.source.Kind, Name: name}); !slices.Contains(c.byName[local], s) {
			c.byName[local] = append(c.byName[local], s)
		}
	}
}

// originOf returns the source that an object is a copy of, or was one until this hub retained it.
func (c *clusterScan) originOf(have *world.Object) (path string, retained bool) {
	switch {
	case have.IsCopy(c.HubID):
		return have.Annotations[v1alpha1.AnnotationSource], false
	case have.Annotations[v1alpha1.AnnotationHub] == c.HubID:
		return have.Annotations[v1alpha1.AnnotationRetainedFrom], true
	default:
		return "", false
	}
}

func (c *clusterScan) addObject(kind kinds.Kind, obj kinds.Object) {
	have := world.ReadObject(kind, obj)
	if have.IsEmptied() {
		return
	}
	named := namedObject{Object: &world.Object{Sum: have.Sum, Stamps: have.Stamps, HasOwnID: have.HasOwnID}, created: obj.GetCreationTimestamp().Time}
	if stamp := have.Attached().BackedUp; stamp != 0 {
		named.Attachments = &world.Attachments{BackedUp: stamp}
	}
	named.from, named.retained = c.originOf(have)
	// Thousands of objects have the same names, and so can share the strings.
	shared := func(s string) string { return unique.Make(s).Value() }
	named.from = shared(named.from)
	c.lock.Lock()
	defer c.lock.Unlock()
	c.objects[object.Key{Kind: kind.ID, Namespace: shared(obj.GetNamespace()), Name: shared(obj.GetName())}] = named
}

// compareCopies asks of each copy whether it has the content that its source would give it now.
func (c *clusterScan) compareCopies(hasPresentContent func(object.Key, *world.Object) bool) {
	for key, named := range c.objects {
		if named.from == "" || named.retained {
			continue
		}
		have := *named.Object
		have.HasOwnID = true
		have.Metadata = &object.Metadata{Annotations: map[string]string{v1alpha1.AnnotationSource: named.from, v1alpha1.AnnotationHub: c.HubID}}
		named.present = hasPresentContent(key, &have)
		c.objects[key] = named
	}
}

// sortObjects gives each source the objects that have, or once got, its content.
func (c *clusterScan) sortObjects(ctx context.Context) {
	for key, named := range c.objects {
		for _, s := range c.byName[key.Local()] {
			if value := s.valueOf(ctx, c.ID, key, named); value != "" {
				s.copies = append(s.copies, Copy{c.ID, key.Namespace, key.Name, value, named.ChangedAt.Time()})
			}
		}
	}
}

// readPods falls back on single namespaces for a user who may not list the pods of all.
func (c *clusterScan) readPods(ctx context.Context, namespaces []string) Listed {
	return ListWherePossible(ctx, namespaces, func(namespace string) error {
		_, err := c.Client.Pods.EachMatching(ctx, namespace, metav1.ListOptions{FieldSelector: rotation.UnfinishedPods}, func(pod *corev1.Pod) { c.addPod(ctx, pod) })
		return err
	})
}

// readPodsOfOne is readPods with a gap for each namespace that could not be read.
func (c *clusterScan) readPodsOfOne(ctx context.Context) {
	listed := c.readPods(ctx, c.Namespaces)
	if len(listed.each) == 0 && listed.everywhere != nil {
		c.addGap("", "the pods", listed.everywhere)
	}
	for _, namespace := range c.Namespaces {
		if err := listed.each[namespace]; err != nil {
			c.addGap(namespace, "the pods", err)
		}
	}
}

// addPod combines, for each source, the verdicts on all of a pod's references to any of its names.
func (c *clusterScan) addPod(ctx context.Context, pod *corev1.Pod) {
	c.lock.Lock()
	defer c.lock.Unlock()
	verdicts := map[*sourceScan]rotation.PodVerdict{}
	add := func(namespace string, use rotation.Use) {
		for _, s := range c.byName[use.Name] {
			verdicts[s] = verdicts[s].And(s.judgeUse(ctx, c, pod, use, use.In(namespace)))
		}
	}
	for _, use := range rotation.UsesOf(&pod.Spec) {
		add(pod.Namespace, use)
	}
	for _, claim := range rotation.ClaimsOf(pod.Name, &pod.Spec) {
		for _, use := range c.usesOfClaim(ctx, types.NamespacedName{Namespace: pod.Namespace, Name: claim}) {
			add(use.Namespace, use.Use)
		}
	}
	for s, v := range verdicts {
		if v.Value != "" {
			s.addVerdict(c.ID, pod, v)
		}
	}
}

func (c *clusterScan) usesOfClaim(ctx context.Context, claim types.NamespacedName) []rotation.VolumeUse {
	if c.claims != nil {
		return c.claims[claim]
	}
	c.claims = map[types.NamespacedName][]rotation.VolumeUse{}
	// A volume can name only Secrets.
	if !slices.ContainsFunc(slices.Collect(maps.Keys(c.byName)), func(name object.Name) bool { return name.Kind == kinds.Secrets }) {
		return nil
	}
	_, err := c.Client.PersistentVolumes().Each(ctx, "", "", func(pv *corev1.PersistentVolume) {
		if bound, uses := rotation.UsesOfVolume(pv); len(uses) > 0 {
			c.claims[bound] = append(c.claims[bound], uses...)
		}
	})
	if err != nil {
		c.addGap("", "the PersistentVolumes, which can name a copy,", err)
	}
	return c.claims[claim]
}

// isNotServed says whether a cluster lacks a custom kind, as a member may.
func isNotServed(kind kinds.Kind, err error) bool {
	return !kind.ID.HasKeys() && (errors.Is(err, kube.ErrNotServed) || apierrors.IsNotFound(err))
}
