package main

import "context"

const (
	agesOn  = "ages-on"
	agesOff = "ages-off"

	withAges = "with ages"
)

var agePhases = map[string]phase{
	agesOn:  func(r *run, ctx context.Context) error { return r.setAges(ctx, agesOn, withAges) },
	agesOff: func(r *run, ctx context.Context) error { return r.setAges(ctx, agesOff, "") },
}

// setAges gives every source a certificate, a max-age and an expires-at, or takes them away.
func (r *run) setAges(ctx context.Context, name, condition string) error {
	if err := r.countLateWrites(ctx); err != nil {
		return err
	}
	for i := range r.sources {
		r.sources[i].Certificate = ""
		if condition == withAges {
			r.sources[i].certify()
		}
	}
	r.condition = ""
	if err := r.rotate(ctx, name, r.sources, 1); err != nil {
		return err
	}
	r.condition = condition
	return r.countLateWrites(ctx)
}

// countLateWrites adds to the last sample the writes that follow it within a Delivery's pause. They would otherwise count
// towards the next condition.
func (r *run) countLateWrites(ctx context.Context) error {
	if err := r.awaitLongIdle(ctx); err != nil {
		return err
	}
	counted, err := r.hub.traffic(ctx)
	if err == nil && len(r.samples) > 0 {
		r.lastSample().Writes += counted.writes - r.lastTraffic.writes
		r.lastTraffic = counted
	}
	return err
}
