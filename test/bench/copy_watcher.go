package main

import (
	"context"
	"fmt"
	"hash/maphash"
	"maps"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
)

// digest is a hash of a Secret's content. Two values are reserved: for a Secret that is absent, and for one with the
// wrong number of keys.
type digest uint64

const (
	absent digest = iota
	malformed
)

var digestSeed = maphash.MakeSeed()

func digestOf(content []byte) digest { return digest(maphash.Bytes(digestSeed, content)) }

// copies has the content of each copy.
type copies map[types.NamespacedName]digest

// gone marks every copy as absent, which is what is wanted after a revocation.
func (c copies) gone() copies {
	for key := range c {
		c[key] = absent
	}
	return c
}

// copyWatcher watches every Secret outside the garden. It is how the benchmark knows, for any contender, when the
// copies have arrived.
type copyWatcher struct {
	lock  sync.Mutex
	seen  copies
	goals []*goal
	err   error
}

// goal is met when the watch has brought each pending copy with the wanted content.
type goal struct {
	watcher *copyWatcher
	total   int
	pending copies
	// tenthArrived is closed when a tenth of the copies has arrived, and met when all have.
	tenthArrived, met chan struct{}
	metAt             time.Time
}

func startCopyWatcher(ctx context.Context, secrets coreclient.SecretInterface) (*copyWatcher, error) {
	list, err := secrets.List(ctx, metav1.ListOptions{})
	if err != nil {
		return nil, err
	}
	w := &copyWatcher{seen: copies{}}
	go func() {
		var err error
		for version := list.ResourceVersion; err == nil; {
			version, err = w.follow(ctx, secrets, version)
		}
		w.lock.Lock()
		defer w.lock.Unlock()
		w.err = fmt.Errorf("the benchmark's watch ended: %w", err)
	}()
	return w, nil
}

// follow reads one watch to its end, and returns the version to go on from.
func (w *copyWatcher) follow(ctx context.Context, secrets coreclient.SecretInterface, version string) (string, error) {
	stream, err := secrets.Watch(ctx, metav1.ListOptions{ResourceVersion: version})
	if err != nil {
		return "", err
	}
	defer stream.Stop()
	for event := range stream.ResultChan() {
		secret, ok := event.Object.(*corev1.Secret)
		if !ok {
			return "", apierrors.FromObject(event.Object)
		}
		version = secret.ResourceVersion
		w.observe(secret, event.Type == watch.Deleted)
	}
	return version, ctx.Err()
}

func (w *copyWatcher) observe(secret *corev1.Secret, deleted bool) {
	if secret.Namespace == garden {
		return
	}
	key, content := types.NamespacedName{Namespace: secret.Namespace, Name: secret.Name}, malformed
	if len(secret.Data) == 1 {
		content = digestOf(secret.Data[dataKey])
	}
	w.lock.Lock()
	defer w.lock.Unlock()
	w.seen[key] = content
	if deleted {
		content = absent
		delete(w.seen, key)
	}
	for _, g := range w.goals {
		if want, waiting := g.pending[key]; waiting && want == content {
			g.arrived(key)
		}
	}
}

func (g *goal) arrived(key types.NamespacedName) {
	delete(g.pending, key)
	if g.total-len(g.pending) == (g.total+9)/10 {
		close(g.tenthArrived)
	}
	if len(g.pending) == 0 {
		g.metAt = time.Now()
		close(g.met)
	}
}

// expect returns a goal for the copies. Call it before the change that should bring them.
func (w *copyWatcher) expect(want copies) *goal {
	g := &goal{watcher: w, total: len(want), pending: maps.Clone(want), tenthArrived: make(chan struct{}), met: make(chan struct{})}
	w.lock.Lock()
	defer w.lock.Unlock()
	w.goals = append(w.goals, g)
	return g
}

func (g *goal) remaining() (int, error) {
	g.watcher.lock.Lock()
	defer g.watcher.lock.Unlock()
	return len(g.pending), g.watcher.err
}

// verify ends a phase: the cluster must hold the wanted copies and no others.
func (w *copyWatcher) verify(want copies) error {
	w.lock.Lock()
	defer w.lock.Unlock()
	w.goals = nil
	for key, content := range want {
		if w.seen[key] != content {
			return fmt.Errorf("the copy %s is missing or differs from its source", key)
		}
	}
	if len(w.seen) != len(want) {
		return fmt.Errorf("there are %d copies where %d are wanted", len(w.seen), len(want))
	}
	return w.err
}
