package main

import (
	"context"
	"time"
)

// In the scenario narrow, each source is for the tenant with its own number.
// The run begins with the first source, and share-rest adds the others.
const (
	rotateOften = "rotate-often"
	rotateApart = "rotate-apart"
	shareRest   = "share-rest"

	manySources = "many sources"
)

func (r *run) numberedSource(i int) source {
	s := source{Index: i, KiB: r.size.KiB}
	if r.narrow {
		s.Tenant = tenantName(i)
	}
	return s
}

func (r *run) shareRest(ctx context.Context) error {
	first := len(r.sources)
	for i := first; i < r.size.Sources; i++ {
		r.sources = append(r.sources, r.numberedSource(i))
	}
	rest := r.sources[first:]
	defer func() { r.condition = manySources }()
	return r.measure(ctx, shareRest, r.copiesOf(rest, r.allTenants()), func([]*goal) error {
		if err := r.writeSources(ctx, rest); err != nil {
			return err
		}
		return r.contender.instruct(instruction{Verb: create, Sources: rest, Concurrency: r.concurrency})
	})
}

// rotateOften starts each rotation as soon as the last has arrived. The CPU that the
// program uses when idle then hardly counts, but the rotations share their status writes.
func (r *run) rotateOften(ctx context.Context) error {
	return r.rotateRepeatedly(ctx, rotateOften, 200, 0)
}

// rotateApart leaves more than a second between rotations. A Delivery is written at most once a second, so each
// rotation then has a status write of its own.
func (r *run) rotateApart(ctx context.Context) error {
	return r.rotateRepeatedly(ctx, rotateApart, 8, 1100*time.Millisecond)
}

// rotateRepeatedly makes one sample of many rotations of the first source. It stops early for a slow program, which by
// then has used enough CPU to measure.
func (r *run) rotateRepeatedly(ctx context.Context, phase string, times int, interval time.Duration) error {
	const enough = 10 * time.Second
	done := 0
	began := time.Now()
	if err := r.measure(ctx, phase, nil, func([]*goal) error {
		return repeat(ctx, times, interval, func(int) error {
			if time.Since(began) > enough {
				return nil
			}
			done++
			r.sources[0].Version++
			_, err := r.shareWithTenant(ctx, r.sources[0])
			return err
		})
	}); err != nil {
		return err
	}
	r.lastSample().Copies = done
	return nil
}
