package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

// stallTimeout is how long a contender may show no progress.
const stallTimeout = 3 * time.Minute

// measure makes one sample. It times act until every cluster with copies has the wanted ones. It then waits for the
// contender to finish, so that the sample counts all the work that the phase caused.
func (r *run) measure(ctx context.Context, phase string, want copies, act func(goals []*goal) error) error {
	return r.measureIn(ctx, r.clustersWithCopies, phase, want, act)
}

func (r *run) measureIn(ctx context.Context, clusters []*cluster, phase string, want copies, act func(goals []*goal) error) error {
	s := sample{Phase: phase, Condition: r.condition}
	var goals []*goal
	for _, c := range clusters {
		if part := r.copiesFor(c, want); len(part) > 0 {
			goals = append(goals, c.copyWatcher.expect(part))
			s.Copies += len(part)
		}
	}
	saveProfiles, err := r.startProfiles(ctx, phase)
	if err != nil {
		return err
	}
	before, err := r.program.usage()
	if err != nil {
		return err
	}

	began := time.Now()
	if err := act(goals); err != nil {
		return err
	}
	ended, err := r.awaitGoals(ctx, goals)
	if err != nil {
		return err
	}
	idle, err := r.settle(ctx)
	if err != nil {
		return err
	}
	if len(goals) == 0 {
		ended = idle
	}

	after, usageErr := r.program.usage()
	counted, trafficErr := r.hub.traffic(ctx)
	if err := errors.Join(usageErr, trafficErr, saveProfiles(), r.verifyCopies()); err != nil {
		return err
	}
	s.Seconds, s.UntilIdle = ended.Sub(began).Seconds(), idle.Sub(began).Seconds()
	s.CPU, s.GrownMiB = after.cpu-before.cpu, after.resident-before.resident
	s.Requests, s.Writes = counted.requests-r.lastTraffic.requests, counted.writes-r.lastTraffic.writes
	s.Lists = counted.lists - r.lastTraffic.lists
	r.lastTraffic = counted
	r.samples = append(r.samples, s)
	fmt.Fprintf(os.Stderr, "  %-36s %7.2f s  idle at %6.2f s %6d requests %6d writes %6.2f s CPU  peak %5.1f MiB\n",
		s.label(), s.Seconds, s.UntilIdle, s.Requests, s.Writes, s.CPU, after.peak)
	return nil
}

func (r *run) lastSample() *sample { return &r.samples[len(r.samples)-1] }

// verifyCopies checks that each cluster has exactly the wanted copies.
func (r *run) verifyCopies() (err error) {
	want := r.copiesOf(r.sources, r.allTenants())
	for _, c := range r.clustersWithCopies {
		err = errors.Join(err, c.copyWatcher.verify(r.copiesFor(c, want)))
	}
	return err
}

// awaitGoals returns the moment at which the last copy was seen.
func (r *run) awaitGoals(ctx context.Context, goals []*goal) (last time.Time, err error) {
	for _, g := range goals {
		if err := r.await(ctx, g, g.met); err != nil {
			return last, err
		}
		if g.metAt.After(last) {
			last = g.metAt
		}
	}
	return last, nil
}

// await waits until one of a goal's channels is closed. It prints the progress, and fails if the program ends or
// stalls.
func (r *run) await(ctx context.Context, g *goal, event <-chan struct{}) error {
	ticker := time.NewTicker(10 * time.Second)
	defer ticker.Stop()
	for least, since := g.total, time.Now(); ; {
		select {
		case <-event:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		case <-r.program.Exited():
			return r.program.alive()
		case <-ticker.C:
		}
		left, err := g.remaining()
		switch {
		case err != nil:
			return err
		case left < least:
			least, since = left, time.Now()
		case time.Since(since) > stallTimeout:
			return fmt.Errorf("%d of %d copies have not come, and none has for %s", left, g.total, stallTimeout)
		}
		fmt.Fprintf(os.Stderr, "    %d of %d copies\n", g.total-left, g.total)
	}
}

// poll waits until check passes.
func (r *run) poll(ctx context.Context, check func() error) error {
	for deadline := time.Now().Add(stallTimeout); ; time.Sleep(25 * time.Millisecond) {
		err := check()
		if err == nil {
			return nil
		}
		if stop := errors.Join(ctx.Err(), r.program.alive()); stop != nil || time.Now().After(deadline) {
			return errors.Join(stop, err)
		}
	}
}

// settle waits until the contender has nothing left to do, and returns when it first fell idle.
func (r *run) settle(ctx context.Context) (first time.Time, err error) {
	err = r.poll(ctx, func() error {
		since := time.Now()
		if err := r.checkIdle(); err != nil {
			return err
		}
		if first.IsZero() {
			first = since
		}
		return r.contender.checkFinished(ctx, r)
	})
	return first, err
}

// checkIdle passes if the contender and the API server use almost no CPU for a moment. No other sign of being done is
// common to all contenders.
func (r *run) checkIdle() error {
	const moment, contenderSlack, serverSlack = 150 * time.Millisecond, 0.015, 0.035
	contender0, err0 := r.program.usage()
	server0, err1 := usageOf(r.hub.APIServer())
	time.Sleep(moment)
	contender1, err2 := r.program.usage()
	server1, err3 := usageOf(r.hub.APIServer())
	if contender1.cpu-contender0.cpu > contenderSlack || server1.cpu-server0.cpu > serverSlack {
		return errors.New("the program or the API server is still busy")
	}
	return errors.Join(err0, err1, err2, err3)
}

// awaitLongIdle waits until the contender and the API server have been idle for longer than the second that a Delivery
// waits between writes. Unlike settle, it does not check the statuses.
func (r *run) awaitLongIdle(ctx context.Context) error {
	return r.poll(ctx, func() error {
		for range 8 {
			if err := r.checkIdle(); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *run) addSample(s sample) {
	r.samples = append(r.samples, s)
	fmt.Fprintf(os.Stderr, "  %-36s %7.2f s %6d writes  peak %5.1f MiB\n", s.label(), s.Seconds, s.Writes, s.PeakMiB)
}
