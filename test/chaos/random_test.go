package chaos

import (
	"math/rand/v2"
	"slices"
)

// reseed starts the random numbers of the next step. They depend only on the seed and on how many steps came before.
func (r *run) reseed() {
	r.reseeds++
	r.rng = rand.New(rand.NewPCG(r.seed, r.reseeds))
}

func (r *run) oneIn(n int) bool { return r.rng.IntN(n) == 0 }

func pick[T any](r *run, from ...T) T { return from[r.rng.IntN(len(from))] }

// pickSome draws n different names.
func pickSome(r *run, from []string, n int) []string {
	from = slices.Clone(from)
	r.rng.Shuffle(len(from), func(i, j int) { from[i], from[j] = from[j], from[i] })
	return from[:n]
}
