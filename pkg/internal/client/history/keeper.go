package history

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// pauseAfterFailure is how long a failed write is not tried again. Otherwise every copy of a rotation would wait for
// the same failure in turn.
const pauseAfterFailure = 5 * time.Second

// Keeper adds to the histories for the controller. It makes no request for a fact that it knows to be stored. It makes
// no request at all while there is no member, and no source has renamed, retained or immutable copies.
type Keeper struct {
	hub   *kube.Client
	rules *settings.Rules

	lock     sync.Mutex
	bySecret map[string]*cachedHistory
}

// cachedHistory is one history as it was last read or written.
type cachedHistory struct {
	// writing is held across the requests, so that the writers of many copies store a fact only once. It also guards
	// failure and failedAt.
	writing  sync.Mutex
	known    atomic.Pointer[storedFacts]
	failure  error
	failedAt time.Time
}

// storedFacts is a History, indexed for lookups.
type storedFacts struct {
	// names maps each name without its flags to the name as it is stored.
	names   map[Name]Name
	members []Member
	full    bool
}

func (n Name) withoutFlags() Name { return Name{Kind: n.Kind, Source: n.Source, Name: n.Name} }

func (n Name) withFlagsOf(other Name) Name {
	n.Immutable, n.Retained = n.Immutable || other.Immutable, n.Retained || other.Retained
	return n
}

// NewKeeper returns a keeper that has read nothing yet.
func NewKeeper(hub *kube.Client, rules *settings.Rules) *Keeper {
	return &Keeper{hub: hub, rules: rules, bySecret: map[string]*cachedHistory{}}
}

func (k *Keeper) historyOf(namespace string) *cachedHistory {
	k.lock.Lock()
	defer k.lock.Unlock()
	name := SecretFor(k.rules, namespace)
	if k.bySecret[name] == nil {
		k.bySecret[name] = &cachedHistory{}
		k.bySecret[name].known.Store(&storedFacts{})
	}
	return k.bySecret[name]
}

// RememberNames stores that copies of a source have had these names, and whether they were immutable or to be retained.
func (k *Keeper) RememberNames(ctx context.Context, src *source.Source, names ...string) error {
	immutable := len(src.Shares) > 0 && src.Shares[0].Template.Sum.Immutable()
	var facts []Name
	for _, name := range names {
		worthRemembering := name != src.Name || immutable || src.Retain
		if src.Kind.HasKeys() && worthRemembering {
			facts = append(facts, Name{src.Kind, src.Path(), name, immutable, src.Retain})
		}
	}
	if len(facts) == 0 {
		return nil
	}
	has := func(h *storedFacts) bool {
		isMissing := func(n Name) bool {
			stored := h.names[n.withoutFlags()]
			return stored != n.withFlagsOf(stored)
		}
		return h.full || !slices.ContainsFunc(facts, isMissing)
	}
	return k.ensure(ctx, src.Namespace, has, func(h *History) {
		for _, n := range facts {
			if i := slices.IndexFunc(h.Names, func(other Name) bool { return other.withoutFlags() == n.withoutFlags() }); i >= 0 {
				h.Names[i] = n.withFlagsOf(h.Names[i])
			} else {
				h.Names = append(h.Names, n)
			}
		}
	})
}

// RememberMember stores that a cluster gets copies.
func (k *Keeper) RememberMember(ctx context.Context, m Member) error {
	return k.ensure(ctx, k.rules.Garden, func(h *storedFacts) bool { return slices.Contains(h.members, m) }, func(h *History) { h.PutMember(m) })
}

// ensure edits the history of a namespace's sources with add, unless has says that the fact is stored already.
func (k *Keeper) ensure(ctx context.Context, namespace string, has func(*storedFacts) bool, add func(*History)) error {
	b := k.historyOf(namespace)
	if has(b.known.Load()) {
		return nil
	}
	b.writing.Lock()
	defer b.writing.Unlock()
	if has(b.known.Load()) {
		return nil
	}
	if time.Since(b.failedAt) < pauseAfterFailure {
		return b.failure
	}
	ctx, cancel := context.WithTimeout(ctx, pauseAfterFailure)
	defer cancel()
	h, err := Edit(ctx, k.hub, k.rules, namespace, add)
	if err != nil {
		b.failure = fmt.Errorf("writing the Secret %s/%s: %w", k.rules.Garden, SecretFor(k.rules, namespace), err)
		b.failedAt = time.Now()
		return b.failure
	}
	now := &storedFacts{names: map[Name]Name{}, members: h.Members, full: h.Full}
	for _, n := range h.Names {
		now.names[n.withoutFlags()] = n
	}
	b.known.Store(now)
	return nil
}
