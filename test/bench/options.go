package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
)

type options struct {
	// programs has the path of each contender but the baseline.
	programs map[string]string
	// commands is the path of the program that has Allotment's commands.
	commands     string
	flags        []string
	concurrency  concurrency
	peerRuns     int
	out, profile string
	report       bool
}

// parseOptions returns the options, and the chosen scenarios with the overrides applied.
func parseOptions(args []string) (o options, chosen []scenario, err error) {
	var override scenario
	f := flag.NewFlagSet("bench", flag.ContinueOnError)
	names := f.String("scenario", defaultScenario, "Scenarios, separated by commas: all, none, "+strings.Join(scenarioNames(), ", "))
	steps := f.String("phases", "", "Phases in place of the scenario's, in order, repeats allowed: "+strings.Join(phaseNames(), ", "))
	contenders := f.String("contenders", "", "Contenders in place of the scenario's: "+strings.Join(contenderNames, ", "))
	f.IntVar(&override.pairs, "pairs", 0, "Runs of each contender (default: the scenario's)")
	f.IntVar(&override.size.Tenants, "tenants", 0, "Tenants (default: the scenario's)")
	f.IntVar(&override.size.Sources, "sources", 0, "Secrets in the garden (default: the scenario's)")
	f.IntVar(&override.size.KiB, "kib", 0, "Size of each Secret (default: the scenario's)")
	paths := map[string]*string{
		allotmentName: f.String(allotmentName, "bin/allotment-controller", "The controller's program"),
		gardenerName:  f.String(gardenerName, "", "A program that runs Gardener's seed secrets controller on KUBECONFIG"),
		accurateName:  f.String(accurateName, "", "The program accurate-controller"),
	}
	f.StringVar(&o.commands, "commands", "bin/allotment", "The program that has Allotment's commands")
	flags := f.String("flags", "", "Further flags for allotment run, separated by spaces")
	f.IntVar(&o.peerRuns, "peer-runs", 7, "The most runs of each peer")
	f.IntVar(&o.concurrency.Writers, "baseline-writers", 0, "The baseline's concurrency (default: the best in the saved scenario writers, else 32)")
	f.StringVar(&o.out, "out", "bin/bench", "The folder for results; a run replaces its contender's earlier result in that scenario")
	f.StringVar(&o.profile, "profile", "", "A folder for a CPU and a heap profile of Allotment in each phase")
	f.BoolVar(&o.report, "report", false, "Rewrite the figures and the chart in docs/ from the results in -out")
	if err := f.Parse(args); err != nil {
		return o, nil, err
	}
	if f.NArg() > 0 {
		return o, nil, fmt.Errorf("unexpected argument %q; see -help", f.Arg(0))
	}
	if min(override.pairs, override.size.Tenants, override.size.Sources, override.size.KiB, o.concurrency.Writers, o.peerRuns) < 0 {
		return o, nil, errors.New("counts and sizes cannot be negative")
	}
	o.flags = strings.Fields(*flags)
	o.programs = map[string]string{}
	for name, path := range paths {
		o.programs[name] = *path
	}

	wanted, errScenario := parseChoices("-scenario", *names, append(scenarioNames(), "all", "none"))
	var errPhases, errContenders error
	override.steps, errPhases = parseChoices("-phases", *steps, phaseNames())
	override.contenders, errContenders = parseChoices("-contenders", *contenders, contenderNames)
	if err := errors.Join(errScenario, errPhases, errContenders); err != nil {
		return o, nil, err
	}
	for _, s := range scenarios {
		if slices.Contains(wanted, s.name) || slices.Contains(wanted, "all") {
			s = o.adjust(s, override)
			if err := o.check(s); err != nil {
				return o, nil, err
			}
			chosen = append(chosen, s)
		}
	}
	return o, chosen, nil
}

func parseChoices(flagName, list string, known []string) ([]string, error) {
	names := strings.Fields(strings.ReplaceAll(strings.ToLower(list), ",", " "))
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("%s: %q is none of %s", flagName, name, strings.Join(known, ", "))
		}
	}
	return names, nil
}

func (o options) adjust(s, override scenario) scenario {
	s.pairs = cmp.Or(override.pairs, s.pairs)
	s.size.Tenants = cmp.Or(override.size.Tenants, s.size.Tenants)
	s.size.Sources = cmp.Or(override.size.Sources, s.size.Sources)
	s.size.KiB = cmp.Or(override.size.KiB, s.size.KiB)
	if len(override.steps) > 0 {
		s.steps = override.steps
		if !slices.Contains(s.steps, provision) {
			s.steps = append([]string{provision}, s.steps...)
		}
	}
	if len(override.contenders) > 0 {
		s.contenders = override.contenders
		return s
	}
	for _, name := range slices.Sorted(maps.Keys(o.programs)) {
		if s.withPeers && isPeer(name) && o.programs[name] != "" {
			s.contenders = append(slices.Clip(s.contenders), name)
		}
	}
	return s
}

// check finds what would otherwise fail minutes into a run.
func (o options) check(s scenario) error {
	for _, name := range s.contenders {
		if path, isProgram := o.programs[name]; isProgram {
			if _, err := exec.LookPath(path); err != nil {
				return fmt.Errorf("-%s must name that contender's program: %w", name, err)
			}
		}
		if (s.audited || s.name == agesScenario) && name != allotmentName {
			return fmt.Errorf("only %s keeps ages, so %s cannot run the scenario %s", allotmentName, name, s.name)
		}
		if name == withStatusName && s.name != defaultScenario {
			return fmt.Errorf("%s runs only the scenario %s", withStatusName, defaultScenario)
		}
		if s.members && name != allotmentName {
			return fmt.Errorf("only %s has members, so %s cannot run the scenario %s", allotmentName, name, s.name)
		}
	}
	return errors.Join(s.checkSteps(), s.checkStress(), s.checkAdoption())
}

func (s scenario) checkSteps() error {
	sources := s.size.Sources
	if s.narrow && sources > s.size.Tenants {
		return fmt.Errorf("the scenario %s needs a tenant for each source; raise -tenants or lower -sources", s.name)
	}
	if s.audited && sources < 2 {
		return fmt.Errorf("the scenario %s needs a source to renew and another to leave; raise -sources", s.name)
	}
	for _, step := range s.steps {
		isNarrowPhase := narrowPhases[step] != nil
		switch {
		case step != provision && s.narrow != isNarrowPhase:
			return fmt.Errorf("the phase %s does not fit the scenario %s: %s has phases of its own", step, s.name, narrowScenario)
		case memberPhases[step] != nil && !s.members:
			return fmt.Errorf("the phase %s needs -scenario members", step)
		case spreadPhases[step] != nil && !s.spread:
			return fmt.Errorf("the phase %s needs -scenario spread", step)
		case reportPhases[step] != nil && !s.audited:
			return fmt.Errorf("the phase %s needs -scenario %s", step, reportScenario)
		case step == newTenant && !slices.Contains(s.steps, rotateAll):
			return fmt.Errorf("the phase %s happens during %s; add that to -phases", newTenant, rotateAll)
		case step == revoke:
			sources--
			if sources == 0 {
				return fmt.Errorf("the phase %s must leave a source; raise -sources", revoke)
			}
		}
	}
	return nil
}

func (s scenario) checkAdoption() error {
	switch {
	case !s.existing && slices.Contains(s.steps, adopt):
		return fmt.Errorf("the phase %s needs -scenario %s", adopt, adoptScenario)
	case !s.existing:
		return nil
	case !slices.Equal(s.steps, []string{adopt}) || slices.ContainsFunc(s.contenders, isPeer):
		return fmt.Errorf("the scenario %s takes neither -phases nor peers", s.name)
	case s.size.Tenants <= adoptWriters:
		return fmt.Errorf("the command shows progress only for more than %d namespaces; raise -tenants", adoptWriters)
	default:
		return nil
	}
}

func (s scenario) checkStress() error {
	isStress := func(step string) bool { return stressPhases[step] != nil }
	first := slices.IndexFunc(s.steps, isStress)
	if (first >= 0 || s.narrow) && slices.ContainsFunc(s.contenders, isPeer) {
		return fmt.Errorf("the peers cannot run these phases of the scenario %s", s.name)
	}
	for i, step := range s.steps {
		if first >= 0 && i > first && !isStress(step) {
			return fmt.Errorf("the phase %s must come before %s", step, s.steps[first])
		}
	}
	return nil
}
