package main

import "context"

const (
	tokensOn  = "tokens-on"
	tokensOff = "tokens-off"

	withTokens = "with tokens"
	token      = "@TENANT@"
)

var tokenPhases = map[string]phase{
	tokensOn:  func(r *run, ctx context.Context) error { return r.setTokens(ctx, tokensOn, withTokens) },
	tokensOff: func(r *run, ctx context.Context) error { return r.setTokens(ctx, tokensOff, "") },
}

// setTokens puts a token into every source, or takes it out. It then restarts the controller, so that the next peak of
// memory belongs to that condition alone.
func (r *run) setTokens(ctx context.Context, name, condition string) error {
	for i := range r.sources {
		r.sources[i].Token = condition == withTokens
		r.sources[i].TokenUnset = condition != withTokens
	}
	r.condition = ""
	if err := r.rotate(ctx, name, r.sources, 1); err != nil {
		return err
	}
	return r.restartWith(ctx, condition)
}
