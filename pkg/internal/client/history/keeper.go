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

// pauseAfterFailure keeps the copies of one rotation from each waiting for the same failure.
const pauseAfterFailure = 5 * time.Second

// Keeper adds to the histories for the controller. It makes no request for what it knows to be stored, and none at all
// while no source renames, retains or freezes its copies and there is no member.
type Keeper struct {
	hub   *kube.Client
	rules *settings.Rules

	lock  sync.Mutex
	books map[string]*book
}

// book is one history as it was last read or written.
type book struct {
	// writing is held across the requests, so that the writers of many copies make one between them.
	writing  sync.Mutex
	known    atomic.Pointer[known]
	failure  error
	failedAt time.Time
}

type known struct {
	// names has, under each name with its flags unset, that name as it is stored.
	names   map[Name]Name
	members []Member
	full    bool
}

func (n Name) plain() Name { return Name{Kind: n.Kind, Source: n.Source, Name: n.Name} }

func (n Name) with(other Name) Name {
	n.Immutable, n.Retained = n.Immutable || other.Immutable, n.Retained || other.Retained
	return n
}

// NewKeeper returns a keeper that has read nothing yet.
func NewKeeper(hub *kube.Client, rules *settings.Rules) *Keeper {
	return &Keeper{hub: hub, rules: rules, books: map[string]*book{}}
}

func (k *Keeper) book(namespace string) *book {
	k.lock.Lock()
	defer k.lock.Unlock()
	name := SecretFor(k.rules, namespace)
	if k.books[name] == nil {
		k.books[name] = &book{}
		k.books[name].known.Store(&known{})
	}
	return k.books[name]
}

// RememberNames stores that copies of a source have had these names, and whether they were immutable or to be retained.
func (k *Keeper) RememberNames(ctx context.Context, src *source.Source, names ...string) error {
	immutable := len(src.Shares) > 0 && src.Shares[0].Template.Sum.Immutable()
	var facts []Name
	for _, name := range names {
		if src.Kind.HasKeys() && (name != src.Name || immutable || src.Retain) {
			facts = append(facts, Name{src.Kind, src.Path(), name, immutable, src.Retain})
		}
	}
	if len(facts) == 0 {
		return nil
	}
	has := func(h *known) bool {
		return h.full || !slices.ContainsFunc(facts, func(n Name) bool { return h.names[n.plain()] != n.with(h.names[n.plain()]) })
	}
	return k.ensure(ctx, src.Namespace, has, func(h *History) {
		for _, n := range facts {
			if i := slices.IndexFunc(h.Names, func(other Name) bool { return other.plain() == n.plain() }); i >= 0 {
				h.Names[i] = n.with(h.Names[i])
			} else {
				h.Names = append(h.Names, n)
			}
		}
	})
}

// RememberMember stores that a cluster gets copies.
func (k *Keeper) RememberMember(ctx context.Context, m Member) error {
	return k.ensure(ctx, k.rules.Garden, func(h *known) bool { return slices.Contains(h.members, m) }, func(h *History) {
		if !slices.Contains(h.Members, m) {
			h.Members = append(slices.DeleteFunc(h.Members, func(other Member) bool { return other.Cluster == m.Cluster }), m)
		}
	})
}

func (k *Keeper) ensure(ctx context.Context, namespace string, has func(*known) bool, add func(*History)) error {
	b := k.book(namespace)
	if has(b.known.Load()) {
		return nil
	}
	b.writing.Lock()
	defer b.writing.Unlock()
	if has(b.known.Load()) {
		return nil
	} else if time.Since(b.failedAt) < pauseAfterFailure {
		return b.failure
	}
	ctx, cancel := context.WithTimeout(ctx, pauseAfterFailure)
	defer cancel()
	h, err := Change(ctx, k.hub, k.rules, namespace, add)
	if err != nil {
		b.failure, b.failedAt = fmt.Errorf("writing the Secret %s/%s: %w", k.rules.Garden, SecretFor(k.rules, namespace), err), time.Now()
		return b.failure
	}
	now := &known{names: map[Name]Name{}, members: h.Members, full: h.Full}
	for _, n := range h.Names {
		now.names[n.plain()] = n
	}
	b.known.Store(now)
	return nil
}
