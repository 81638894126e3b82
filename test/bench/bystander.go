package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// bystander is the team that makes no noise, and whose waits are measured.
type bystander struct {
	// rotated gets a new value in each probe, and revocable is deleted in the next one.
	rotated, revocable source
	previews           int
}

const bystanderTeam = "bystander"

// probeWaits names the three waits that one probe times.
var probeWaits = []string{"rotation", "revocation", "preview"}

// measureUnderNoise probes again and again, from the start of a noise until the contender has done all the work that
// the noise caused.
func (r *run) measureUnderNoise(ctx context.Context, n noise) error {
	if err := r.addBystander(ctx); err != nil {
		return err
	}
	makeNoise, err := n.prepare(r, ctx)
	if err != nil {
		return err
	}
	if err := r.awaitLongIdle(ctx); err != nil {
		return err
	}
	began := time.Now()
	first := len(r.samples)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	made := make(chan struct{})
	go func() {
		defer close(made)
		if err := makeNoise(ctx); err != nil {
			cancel(fmt.Errorf("making the noise: %w", err))
		}
	}()
	for over := false; !over; {
		time.Sleep(500 * time.Millisecond)
		select {
		case <-made:
			over = r.checkIdle() == nil
		default:
		}
		if over && len(r.samples) > first {
			break // A probe of an idle cluster would say nothing about the noise.
		}
		if err := r.probe(ctx, n.phase); err != nil {
			return errors.Join(context.Cause(ctx), err)
		}
		if time.Since(began) > stallTimeout {
			return fmt.Errorf("the program or the API server is still busy after %s", stallTimeout)
		}
	}
	var all series
	for _, s := range r.samples[first:] {
		all = append(all, s.Seconds)
	}
	fmt.Fprintf(os.Stderr, "  %-36s %7.2f s at worst, in %d probes over %.1f s\n", n.phase, all.worst(), len(all)/len(probeWaits), time.Since(began).Seconds())
	return context.Cause(ctx)
}

func (r *run) addBystander(ctx context.Context) error {
	if r.bystander != nil {
		return nil
	}
	r.bystander = &bystander{rotated: r.newSource(bystanderTeam), revocable: r.newSource(bystanderTeam)}
	// The team makes one preview in each probe, and must never reach its limit.
	if err := r.addTeam(ctx, bystanderTeam, 10_000); err != nil {
		return err
	}
	_, errRotated := r.shareWithTenant(ctx, r.bystander.rotated)
	_, errRevocable := r.shareWithTenant(ctx, r.bystander.revocable)
	return errors.Join(errRotated, errRevocable)
}

// probe asks for a rotation, a revocation and a preview at the same moment. If it asked for them in turn, the first
// would wait until the noise was over, and the others would measure an idle cluster.
func (r *run) probe(ctx context.Context, phase string) error {
	b := r.bystander
	revoked := b.revocable
	b.revocable = r.newSource(bystanderTeam)
	b.rotated.Version++
	b.previews++
	// The first three steps are in the order of probeWaits. The last gives the next probe a source to revoke.
	steps := []func(context.Context) (*goal, error){
		func(ctx context.Context) (*goal, error) { return r.shareWithTenant(ctx, b.rotated) },
		func(ctx context.Context) (*goal, error) { return r.withdraw(ctx, revoked) },
		func(ctx context.Context) (*goal, error) { return r.addPreview(ctx, bystanderTeam, b.previews) },
		func(ctx context.Context) (*goal, error) { return r.shareWithTenant(ctx, b.revocable) },
	}
	goals := make([]*goal, len(steps))
	began := time.Now()
	if err := inParallel(ctx, len(steps), len(steps), func(ctx context.Context, i int) (err error) {
		goals[i], err = steps[i](ctx)
		return err
	}); err != nil {
		return err
	}
	for i, wait := range probeWaits {
		r.samples = append(r.samples, sample{Phase: phase, Condition: wait, Copies: goals[i].total, Seconds: goals[i].metAt.Sub(began).Seconds()})
	}
	return nil
}

// withdraw deletes a source that is for one tenant, and waits until its copy has gone.
func (r *run) withdraw(ctx context.Context, s source) (*goal, error) {
	instr := instruction{Verb: remove, Sources: []source{s}}
	return r.changeAndAwait(ctx, copiesIn(instr.Sources, s.Tenant).gone(), instr, func() error {
		return r.hub.core.Secrets(garden).Delete(ctx, s.name(), metav1.DeleteOptions{})
	})
}
