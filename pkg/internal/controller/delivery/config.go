package delivery

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/metadata"
	"k8s.io/utils/clock"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/base"
	"github.com/allotment-dev/allotment/pkg/internal/decide/age"
	"github.com/allotment-dev/allotment/pkg/internal/decide/deliverystatus"
	"github.com/allotment-dev/allotment/pkg/internal/decide/health"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/deliver/progress"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
	"github.com/allotment-dev/allotment/pkg/internal/model/tally"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/observe/state"
)

// Config is what the reconciler works with.
type Config struct {
	State      State
	Cache      Cache
	Deliveries Client
	// Metadata reads the sources in the hub.
	Metadata  metadata.Interface
	Progress  Progress
	Rotations Rotations
	History   History
	Leases    Leases
	Events    base.Events
	Clock     clock.PassiveClock
	// Busy says whether copies are being written, so that a status which can wait should.
	Busy func() bool
	// Probe is the Delivery with which this controller looks for a second one. It has no source, but must not be deleted.
	Probe cache.Key
	// SuspectSecondController reports a change that only another Allotment controller would make.
	SuspectSecondController func()
}

// State is what the reconciler reads of the observed world, and what it tells the state about absent sources.
type State interface {
	base.Follower
	WatchDeliveries(context.Context)
	Rules() *settings.Rules
	Source(object.Key) *source.Source
	SeenAt(object.Key) time.Time
	OldestCopies(*source.Source) age.OldestCopies
	SummariseSources() state.SourceSummary
	DeliveriesOf(...object.Key) []cache.Key
	DeliveriesOfSourcesIn(namespace string) []cache.Key
	DeliveryFacts(cache.Key, *v1alpha1.Delivery) deliverystatus.Facts
	WithAbsence(deliverystatus.Facts, *v1alpha1.Delivery, deliverystatus.Remains) deliverystatus.Facts
	RemedyForRemovalHeld(object.Key) string

	ConfirmGone(object.Key)
	KeepConfirming(object.Key)
	Forget(delivery cache.Key, src object.Key)
}

// Cache has the stored Deliveries, and takes in the replies to writes.
type Cache interface {
	Listed() <-chan struct{}
	Keys(namespace string) []cache.Key
	Get(cache.Key) (*v1alpha1.Delivery, bool)
	Put(*v1alpha1.Delivery)
	Reread(context.Context, cache.Key) (*v1alpha1.Delivery, bool, error)
	Forget(key cache.Key, version string)
}

// Client writes Deliveries on the API server.
type Client interface {
	Create(context.Context, *v1alpha1.Delivery) (*v1alpha1.Delivery, error)
	Update(context.Context, *v1alpha1.Delivery) (*v1alpha1.Delivery, error)
	Delete(ctx context.Context, namespace, name string, uid types.UID, version string) error
}

// Progress says how far the copies of each source have got.
type Progress interface {
	FollowSources(context.Context, func(progress.Notification))
	Sources() []object.Key
	Counts(src *source.Source, members []cluster.ID) (total tally.Counts, counted bool)
	Remains(src object.Key, members []cluster.ID) (total tally.Counts, unread []cluster.ID)
	HasObjects(object.Key) bool
	Targets(object.Key) tally.ListedTargets
	Total([]object.Key) tally.Counts
}

// Rotations reports on the waves and the workloads of a source. A Delivery only repeats that report.
type Rotations interface {
	// ReportOn is false until this version of the source has been looked at.
	ReportOn(*source.Source) (rotation.Report, bool)
	Workloads(*source.Source) (*v1alpha1.DeliveryWorkloads, health.WatchStatus)
	OnChange(func(object.Key))
}

// History remembers the names that a source's copies have had.
type History interface {
	RememberNames(ctx context.Context, src *source.Source, names ...string) error
}

// Leases knows when the Vault leases of the garden's Secrets end.
type Leases interface {
	LeaseOf(secret string) age.Lease
	OnLeaseChange(func(secret string))
}
