package rotation

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
	"github.com/allotment-dev/allotment/pkg/internal/schedule"
)

// gardenSecrets reads and writes the Secrets of the garden. *kube.Resource implements it.
type gardenSecrets interface {
	cache.Client[*corev1.Secret]
	Create(ctx context.Context, secret *corev1.Secret) (*corev1.Secret, error)
	Update(ctx context.Context, secret *corev1.Secret) (*corev1.Secret, error)
	Delete(ctx context.Context, namespace, name string, uid types.UID, version string) error
}

// gates tells the planner what the records let out. *state.State implements it.
type gates interface {
	SetGate(src object.Key, gate *copies.Gate)
	GatesRead()
}

// records caches the stored records, and gives the planner a gate for each. A gate is made only from what the API
// server has sent, so it is never ahead of its record.
type records struct {
	api     gardenSecrets
	gates   gates
	secrets *cache.Store[*corev1.Secret, *corev1.Secret]
	enqueue func(object.Key)
	// watch starts the watch of the records, once. It is not called while no source has waves.
	watch func()

	// lock guards the rest. It is held while a gate is set, so that gates are set in the order of the changes.
	lock     sync.Mutex
	byName   map[string]object.Key
	bySource map[object.Key]storedRecord
	read     bool
}

// storedRecord is a Secret that has a record's name and type.
type storedRecord struct {
	secret *corev1.Secret
	// record is nil if the Secret has been edited.
	record *rotation.Record
}

func newRecords(api gardenSecrets, gates gates, enqueue func(object.Key)) *records {
	rs := &records{
		api: api, gates: gates, enqueue: enqueue,
		byName: map[string]object.Key{}, bySource: map[object.Key]storedRecord{},
	}
	rs.secrets = cache.New(cache.Config[*corev1.Secret, *corev1.Secret]{
		Client: rs.api, Selector: v1alpha1.LabelRecord + "=" + rotation.RecordLabel,
		Transform: func(secret *corev1.Secret) (*corev1.Secret, int) {
			secret.ManagedFields = nil
			return secret, 0
		},
		Version: (*corev1.Secret).GetResourceVersion, Changed: rs.takeIn,
	})
	return rs
}

// load lists the records once. If that fails, the sources with waves wait until the watch has listed them.
func (rs *records) load(ctx context.Context) {
	const patience = 5 * time.Second
	rs.watch = sync.OnceFunc(func() { go rs.secrets.Run(ctx) })
	listing, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := rs.secrets.CatchUp(listing)
	if err == nil {
		rs.markRead()
	} else {
		go func() {
			if schedule.Await(ctx, rs.secrets.Listed()) {
				rs.markRead()
			}
		}()
	}
	// A controller that may not read the garden's Secrets asks again only once a source has waves.
	if len(rs.sources()) > 0 || (err != nil && !apierrors.IsForbidden(err)) {
		rs.watch()
	}
}

func (rs *records) markRead() {
	for _, key := range rs.secrets.Keys("") {
		rs.takeIn(key)
	}
	rs.lock.Lock()
	rs.read = true
	rs.lock.Unlock()
	rs.gates.GatesRead()
}

// whyUnread is nil once the records have been read.
func (rs *records) whyUnread() error {
	rs.lock.Lock()
	defer rs.lock.Unlock()
	if rs.read {
		return nil
	}
	return cmp.Or(rs.secrets.Health().ListErr, context.DeadlineExceeded)
}

// takeIn reads the cached version of a Secret, and sets its gate. This is not left to a queue, because the gate must be
// in place when load and save return.
func (rs *records) takeIn(name cache.Key) {
	rs.lock.Lock()
	defer rs.lock.Unlock()
	src, known := rs.byName[name.Name]
	var now storedRecord
	if secret, exists := rs.secrets.Get(name); exists {
		// A record whose annotation has been edited is still known by its name.
		if of, isRecord := rotation.SourceOfRecord(secret); isRecord {
			src, known = of, true
			now.record = rotation.ReadRecord(src, secret)
		}
		now.secret = secret
	}
	before := rs.bySource[src]
	if !known || now.secret == before.secret {
		return
	}
	if now.secret == nil {
		delete(rs.byName, name.Name)
		delete(rs.bySource, src)
	} else {
		rs.byName[name.Name] = src
		rs.bySource[src] = now
	}
	if gate := now.gate(); !gate.Equal(before.gate()) {
		rs.gates.SetGate(src, gate)
	}
	rs.enqueue(src)
}

// gate has no wave open for a record that has been edited.
func (s storedRecord) gate() *copies.Gate {
	switch {
	case s.secret == nil:
		return nil
	case s.record == nil:
		return &copies.Gate{}
	default:
		return s.record.Gate()
	}
}

func (rs *records) of(src object.Key) storedRecord {
	rs.lock.Lock()
	defer rs.lock.Unlock()
	return rs.bySource[src]
}

func (rs *records) sources() []object.Key {
	rs.lock.Lock()
	defer rs.lock.Unlock()
	return slices.Collect(maps.Keys(rs.bySource))
}

// errOutdated says that the stored record is not the one that a decision was made from.
var errOutdated = errors.New("the record has changed")

// save replaces a record, or deletes it if next is nil. It writes nothing if there is no difference.
func (rs *records) save(ctx context.Context, src object.Key, have storedRecord, next *rotation.Record) error {
	name := cache.Key{Namespace: src.Namespace, Name: rotation.RecordName(src)}
	var err error
	if next != nil {
		err = rs.write(ctx, have, next.Secret(src))
	} else if have.secret != nil {
		err = rs.api.Delete(ctx, name.Namespace, name.Name, have.secret.UID, have.secret.ResourceVersion)
		if err == nil {
			rs.secrets.Forget(name, have.secret.ResourceVersion)
		}
	}
	cacheIsBehind := kube.LostRace(err) || (apierrors.IsNotFound(err) && have.secret != nil)
	if cacheIsBehind {
		return rs.catchUp(ctx, src, name)
	}
	return err
}

// catchUp reads a record whose write has met another version than the cache had. It always returns an error.
func (rs *records) catchUp(ctx context.Context, src object.Key, name cache.Key) error {
	found, exists, err := rs.secrets.Reread(ctx, name)
	if err != nil || !exists || rs.of(src).secret != nil {
		return cmp.Or(err, errOutdated)
	}
	// The watch does not show this Secret. If it has the type of a record, then it has lost its label or annotation, and
	// so counts as edited.
	if found.Type != v1alpha1.SecretTypeRotation {
		return apierrors.NewBadRequest("a Secret that is not Allotment's has that name; delete it")
	}
	return cmp.Or(rs.api.Delete(ctx, name.Namespace, name.Name, found.UID, found.ResourceVersion), errUnmarked)
}

// errUnmarked says that a record had lost its label or annotation, and has been deleted.
var errUnmarked = errors.New("the record had been edited")

func (rs *records) write(ctx context.Context, have storedRecord, want *corev1.Secret) error {
	send := rs.api.Create
	if have.secret != nil {
		meta := object.MetadataOf(have.secret).Clone()
		if have.record != nil && equality.Semantic.DeepEqual(have.secret.Data, want.Data) && object.Within(want.Labels, meta.Labels) {
			return nil
		}
		meta.Add(object.MetadataOf(want))
		send = rs.api.Update
		want.ObjectMeta = *have.secret.ObjectMeta.DeepCopy()
		want.Labels, want.Annotations = meta.Labels, meta.Annotations
	}
	written, err := send(ctx, want)
	if err == nil {
		rs.secrets.Put(written)
	}
	return err
}
