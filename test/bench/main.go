// Bench measures Allotment on a real control plane, beside a bare client (the baseline) and any peers that it is given.
// These programs are the contenders. A scenario is a size and a list of phases, and a run takes one contender through
// one scenario.
//
// Start reading at the table in scenarios.go, and then at measureRun in run.go. README.md describes the method and the
// files.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"time"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if len(os.Args) >= 3 && isBaseline(os.Args[1]) {
		err = runBaseline(ctx, os.Args[1], os.Args[2:], os.Stdin)
	} else {
		err = benchmark(ctx, os.Args[1:])
	}
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func benchmark(ctx context.Context, args []string) error {
	o, chosen, err := parseOptions(args)
	if err != nil {
		return err
	}
	if len(chosen) > 0 && runtime.GOOS != "linux" {
		return errors.New("CPU time and peak memory are read from /proc, so the benchmark needs Linux")
	}
	// A scenario that fails does not stop the others.
	var failures error
	for _, s := range chosen {
		began := time.Now()
		fresh, err := runScenario(ctx, o, s)
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("scenario %s: %w", s.name, err))
		}
		if ctx.Err() != nil {
			return failures
		}
		fmt.Printf("\n%s took %s.\n\n%s\n", s.name, time.Since(began).Round(time.Second), fresh.details())
	}
	saved, err := loadResults(o.out)
	if err != nil {
		return errors.Join(failures, err)
	}
	fmt.Printf("Targets, from all results in %s:\n\n%s", o.out, verdictTable(saved.verdicts()))
	if o.report {
		err = writePage(saved)
	}
	return errors.Join(failures, err)
}

// runScenario runs the contenders in turn, and saves after every run.
func runScenario(ctx context.Context, o options, s scenario) (results, error) {
	saved, err := loadResults(o.out)
	if err != nil {
		return nil, err
	}
	if o.concurrency.Writers == 0 {
		o.concurrency = saved.bestConcurrency()
	}
	var fresh results
	turns := slices.Clone(s.contenders)
	for pair := range s.pairs {
		for _, name := range turns {
			if isPeer(name) && pair >= o.peerRuns {
				continue
			}
			fmt.Fprintf(os.Stderr, "%s, %s: %s, run %d\n", s.name, s.size, name, pair+1)
			next, err := measureRun(ctx, o, s, name)
			if err != nil {
				return fresh, fmt.Errorf("%s: %w", name, err)
			}
			if err := fresh.add(next).save(o.out); err != nil {
				return fresh, err
			}
		}
		// The order is reversed after each round, so that a machine whose speed drifts favours no contender.
		slices.Reverse(turns)
	}
	return fresh, nil
}
