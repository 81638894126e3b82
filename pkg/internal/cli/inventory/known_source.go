package inventory

import (
	"cmp"
	"context"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/age"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// knownSource is all that could be read of one source. Any part may be missing.
type knownSource struct {
	// read is nil if the source is gone, or may not be read.
	read     *source.Source
	delivery *v1alpha1.Delivery
	// oldest is gathered only if the Delivery does not have the age of the version that was read.
	oldest age.OldestCopies
	// ofCopies has what the copies themselves show, for when there is neither source nor Delivery.
	ofCopies struct {
		age    age.Age
		expiry source.Expiry
	}
}

// readSourcesAndUsers reads the Deliveries, the sources, the copies and the pods, as far as the user may.
func (b *builder) readSourcesAndUsers(ctx context.Context, targets []usage.ScanTarget) error {
	b.readDeliveries(ctx)
	b.survey = &usage.Survey{Rules: b.World.Rules, Kinds: b.hub.SharedKinds(), Hub: b.hub.Client, Members: b.World.MemberClusters()}
	b.survey.ReadObjects(ctx, targets, b.visit)
	b.Admit()
	for key, src := range b.World.Sources.ByKey {
		if b.World.CountsAsSource(key) {
			b.known(key).read = src
		}
	}
	for _, d := range b.Deliveries {
		b.matchDelivery(d)
	}
	if err := b.ReadEpochs(ctx); err != nil {
		return err
	}
	var gaps []usage.Gap
	b.users, gaps = b.survey.Judge(ctx, usage.Comparison{Sources: b.statuses(), HasPresentContent: b.compareCopy, Reaches: b.reaches})
	b.report.Unseen = append(b.report.Unseen, gaps...)
	return nil
}

func (b *builder) readDeliveries(ctx context.Context) {
	b.deliveriesRead = usage.ListWherePossible(ctx, b.supplyingNamespaces(), func(namespace string) error {
		_, err := b.hub.Deliveries.Each(ctx, namespace, "", b.addDelivery)
		return err
	})
	unread := usage.Unread{Cluster: cluster.Hub}
	unread.AddListed("Deliveries", b.deliveriesRead)
	b.report.Unseen = append(b.report.Unseen, unread.Gaps("sources may be older than shown")...)
	b.reported = sets.Set[string]{}
	for _, d := range b.Deliveries {
		b.reported.Insert(d.Namespace + "/" + d.Name)
	}
}

// visit keeps the sources among all objects. It also reads the certificates in a copy whose Delivery is not at hand,
// since its source may not be either.
func (b *builder) visit(id cluster.ID, kind kinds.Kind, obj kinds.Object) {
	if id.IsHub() && source.Classify(b.World.Rules, kind, obj) == source.Marked {
		b.Stage(kind, obj)
		return
	}
	marks := obj.GetAnnotations()
	namespace, name, hasOrigin := strings.Cut(cmp.Or(marks[v1alpha1.AnnotationSource], marks[v1alpha1.AnnotationRetainedFrom]), "/")
	if !hasOrigin || !b.shows(obj.GetNamespace()) || b.reported.Has(namespace+"/"+source.DeliveryName(kind.GVK.Kind, name)) {
		return
	}
	content, _ := kind.Read(obj)
	if end := source.EndOfCertificates(content); !end.At.IsZero() {
		b.lock.Lock()
		defer b.lock.Unlock()
		k := b.known(object.Key{Kind: kind.ID, Namespace: namespace, Name: name})
		k.ofCopies.expiry = k.ofCopies.expiry.Or(end)
	}
}

func (b *builder) addDelivery(d *v1alpha1.Delivery) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.Deliveries = append(b.Deliveries, d)
	b.World.Remembered[client.ObjectKeyFromObject(d)] = source.RememberedBy(d)
}

// matchDelivery puts a Delivery with its source. If the user may not read that source, the Delivery stands in for it.
func (b *builder) matchDelivery(d *v1alpha1.Delivery) {
	kind, known := b.World.KindOfDelivery(d.Name)
	if !known {
		return
	}
	name, _ := snapshot.SourceOfDelivery(kind, d)
	if src := b.World.Sources.OfDelivery(kind, d.Namespace, d.Name); src != nil {
		name = src.Name
	} else if len(d.OwnerReferences) == 1 {
		name = d.OwnerReferences[0].Name // The Delivery's own name may have been shortened.
	}
	key := object.Key{Kind: kind.ID, Namespace: d.Namespace, Name: name}
	b.known(key).delivery = d
	if !b.couldRead(key) && d.Status.Audience != nil {
		b.AssumeSource(kind, name, d)
	}
}

func (b *builder) known(key object.Key) *knownSource {
	if b.sources[key] == nil {
		b.sources[key] = &knownSource{}
	}
	return b.sources[key]
}

// couldRead says whether a source would have been read if it existed.
func (b *builder) couldRead(src object.Key) bool {
	return b.survey.HasRead(cluster.Hub, src.Kind, src.Namespace)
}

// isComparable says whether we can tell which copies have a source's present content. An invalid source does not say
// what its copies should have.
func (b *builder) isComparable(key object.Key) bool {
	src := b.World.Sources.ByKey[key]
	return b.couldRead(key) && (src == nil || src.Invalid == "")
}

// isReported says whether the Delivery is about the source as it was read.
func (k *knownSource) isReported() bool {
	return k.delivery != nil && (k.read == nil || k.delivery.Status.SourceVersion == k.read.Version)
}

// statuses returns what the survey may take from each Delivery.
func (b *builder) statuses() map[object.Key]v1alpha1.DeliveryStatus {
	statuses := map[object.Key]v1alpha1.DeliveryStatus{}
	for key, k := range b.sources {
		var status v1alpha1.DeliveryStatus
		if k.isReported() {
			status = k.delivery.Status
		} else if k.delivery != nil {
			status.CopyNames = k.delivery.Status.CopyNames
		}
		statuses[key] = status
	}
	return statuses
}

// reaches says whether a namespace is that of a source, or can get copies from there.
func (b *builder) reaches(src object.Key, id cluster.ID, namespace string) bool {
	if src.Namespace == b.World.Rules.Garden {
		return true
	}
	ns, owner := b.ClusterOf(id).Namespaces[namespace], b.World.TenantOf(b.World.Hub, src.Namespace)
	return ns != nil && owner != nil && labels.Set(ns.Labels).Has(owner.Name+v1alpha1.LabelDepthSuffix)
}

// compareCopy says whether a copy has its source's present content, and notes what the copy shows of that content's
// age. The answer is yes if there is no telling, so that the pods are still compared with the copy.
func (b *builder) compareCopy(id cluster.ID, key object.Key, have *world.Object) bool {
	from, contents := have.Source(key.Kind), b.ClusterOf(id).ClusterContents
	b.lock.Lock()
	defer b.lock.Unlock()
	switch k := b.known(from); {
	case k.read != nil && !age.IsOnRecord(k.delivery, k.read):
		for _, share := range k.read.Shares {
			if share.Name == key.Name {
				k.oldest.Add(b.World, contents, share, key, have)
			}
		}
	case k.read == nil && b.shows(key.Namespace):
		k.noteCopySince(have.ContentSince().Time())
	}
	return !b.isComparable(from) || copies.HasPresentContent(b.World, contents, key, have)
}

func (k *knownSource) noteCopySince(since time.Time) {
	k.ofCopies.age = k.ofCopies.age.Or(age.Age{Since: since, MayBeOlder: !since.IsZero()})
}

// lifetime returns a source's age and end as the controller has them, or would have them if it had seen the source.
func (k *knownSource) lifetime(now time.Time) v1alpha1.DeliveryLifetime {
	stored := ptr.Deref(k.delivery, v1alpha1.Delivery{}).Status.DeliveryLifetime
	switch {
	case k.read != nil && k.read.Lifetime.IsKnown():
		since, same := age.OnFirstSight(k.read, k.delivery, k.oldest, now)
		if same {
			now = time.Time{}
		}
		return age.LifetimeOf(k.read, since, age.Lease{}, stored, now)
	case k.delivery != nil:
		return stored
	default:
		shownByCopies := &source.Source{Lifetime: source.Lifetime{Expiry: k.ofCopies.expiry}}
		return age.LifetimeOf(shownByCopies, k.ofCopies.age, age.Lease{}, stored, time.Time{})
	}
}
