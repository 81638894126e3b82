package inventory

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/labels"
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
	// ofCopies is gathered only without both source and Delivery. It has what the copies themselves show.
	ofCopies struct {
		changedAt time.Time
		expiry    source.Expiry
	}
}

// readSources reads the Deliveries and the sources, as far as the user may.
func (b *builder) readSources(ctx context.Context) error {
	unread := usage.Unread{Cluster: cluster.Hub}
	b.deliveriesRead = usage.ListWherePossible(ctx, b.supplyingNamespaces(), func(namespace string) error {
		_, err := b.hub.Deliveries.Each(ctx, namespace, "", b.addDelivery)
		return err
	})
	unread.AddListed("Deliveries", b.deliveriesRead)

	// A viewer may read no source, and should not have to ask in every namespace to learn that.
	worthTrying := slices.DeleteFunc(b.supplyingNamespaces(), func(namespace string) bool {
		return b.report.Tenant == "" && namespace != b.World.Rules.Garden && b.deliveriesRead.Has(namespace) &&
			!slices.ContainsFunc(b.Deliveries, func(d *v1alpha1.Delivery) bool { return d.Namespace == namespace })
	})
	b.sourcesRead = map[kinds.ID]usage.Listed{}
	for _, kind := range b.hub.SharedKinds() {
		b.sourcesRead[kind.ID] = usage.ListWherePossible(ctx, worthTrying, func(namespace string) error {
			_, err := b.hub.For(kind).Each(ctx, namespace, source.Selector(b.World.Rules), func(obj kinds.Object) { b.Stage(kind, obj) })
			return err
		})
		unread.AddListed(kind.GVK.Kind+" objects", b.sourcesRead[kind.ID])
	}
	b.report.Unseen = append(b.report.Unseen, unread.Gaps("sources are described only as far as their Deliveries or copies show them")...)
	b.Admit()

	for key, src := range b.World.Sources.ByKey {
		if b.World.CountsAsSource(key) {
			b.sources[key] = &knownSource{read: src}
		}
	}
	for _, d := range b.Deliveries {
		b.matchDelivery(d)
	}
	return b.ReadEpochs(ctx)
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
func (b *builder) couldRead(src object.Key) bool { return b.sourcesRead[src.Kind].Has(src.Namespace) }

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

func (b *builder) survey() usage.Survey {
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
	return usage.Survey{
		Rules: b.World.Rules, Kinds: b.hub.SharedKinds(), Hub: b.hub.Client, Members: b.World.MemberClusters(), Sources: statuses,
		// A pod is compared with its copy even if that copy cannot be compared with its source.
		HasPresentContent: func(id cluster.ID, key object.Key, have *world.Object) bool {
			return !b.isComparable(have.Source(key.Kind)) || copies.HasPresentContent(b.World, b.ClusterOf(id).ClusterContents, key, have)
		},
		Reaches: b.reaches, SawCopy: b.sawCopy,
	}
}

// reaches says whether a namespace is that of a source, or can get copies from there.
func (b *builder) reaches(src object.Key, id cluster.ID, namespace string) bool {
	if src.Namespace == b.World.Rules.Garden {
		return true
	}
	ns, owner := b.ClusterOf(id).Namespaces[namespace], b.World.TenantOf(b.World.Hub, src.Namespace)
	return ns != nil && owner != nil && labels.Set(ns.Labels).Has(owner.Name+v1alpha1.LabelDepthSuffix)
}

// sawCopy takes from a copy what it shows of its source's age and end, where nothing better is known.
func (b *builder) sawCopy(id cluster.ID, obj kinds.Object, have *world.Object, key object.Key) {
	from := have.Source(key.Kind)
	if from.Name == "" {
		return // A RoleBinding of spec.access has no source.
	}
	b.lock.Lock()
	defer b.lock.Unlock()
	switch k := b.known(from); {
	case k.read != nil && !age.IsOnRecord(k.delivery, k.read):
		for _, share := range k.read.Shares {
			if share.Name == key.Name {
				k.oldest.Add(b.World, b.ClusterOf(id).ClusterContents, share, key, have)
			}
		}
	case k.read == nil && k.delivery == nil && b.shows(key.Namespace):
		if since := have.ContentSince().Time(); !since.IsZero() && (k.ofCopies.changedAt.IsZero() || since.Before(k.ofCopies.changedAt)) {
			k.ofCopies.changedAt = since
		}
		content, _ := b.World.Kinds[key.Kind].Read(obj)
		k.ofCopies.expiry = k.ofCopies.expiry.Or(source.EndOfCertificates(content))
	}
}

// lifetime returns a source's age and end as the controller has them, or would have them if it had seen the source.
func (k *knownSource) lifetime(now time.Time) v1alpha1.DeliveryLifetime {
	stored := ptr.Deref(k.delivery, v1alpha1.Delivery{}).Status.DeliveryLifetime
	switch {
	case k.read != nil && k.read.Lifetime.IsKnown():
		since, same := age.OnFirstSight(k.read, k.delivery, k.oldest, now)
		return age.LifetimeOf(k.read, since, age.Lease{}, stored, same)
	case k.delivery != nil:
		return stored
	default:
		shownByCopies := &source.Source{Lifetime: source.Lifetime{Expiry: k.ofCopies.expiry}}
		return age.LifetimeOf(shownByCopies, age.Age{Since: k.ofCopies.changedAt, MayBeOlder: true}, age.Lease{}, stored, false)
	}
}
