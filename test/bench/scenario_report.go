package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/allotment-dev/allotment/hack/browser"
	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

const (
	spreadPods  = "spread-pods"
	countLists  = "count-lists"
	makeReports = "reports"
	openPage    = "open-page"

	auditedPodsPerTenant  = 5
	sourcesPerCertificate = 5

	jsonFormat = "json"
	htmlFormat = "html"
)

var (
	reportPhases  = map[string]phase{spreadPods: (*run).spreadPods, countLists: (*run).countLists, makeReports: (*run).makeReports, openPage: (*run).openPage}
	reportFormats = []string{"table", jsonFormat, "csv", htmlFormat}
)

func (r *run) certifySome() {
	for i := 0; i < len(r.sources); i += sourcesPerCertificate {
		r.sources[i].certify()
	}
}

func teamOf(tenant string) string { return "team-" + tenant }

// teamAccess gives each tenant a reader of its own, so that a report can share no list of readers between tenants.
func teamAccess(tenant string) []v1alpha1.Access {
	return []v1alpha1.Access{{ClusterRole: "admin", Subjects: []v1alpha1.Subject{{Kind: rbacv1.GroupKind, Name: teamOf(tenant)}}}}
}

// spreadPods gives each tenant one pod that reads the first source, and deals the other sources out to its other pods.
func (r *run) spreadPods(ctx context.Context) error {
	err := r.startPodsUsing(ctx, auditedPodsPerTenant, func(pod int) source {
		if pod < r.tenants {
			return r.sources[0]
		}
		return r.sources[1+pod%(len(r.sources)-1)]
	})
	// A pod counts as old only if it has started clearly before the rotation that follows.
	time.Sleep(restartDelay/2 + time.Second)
	return err
}

// outputFile is where the last command of that name has left its output.
func (r *run) outputFile(name string) string { return filepath.Join(r.hub.Dir, "output."+name) }

// timeAllotment runs a command, and fails if it has written a note, which would say that it has left something out.
func (r *run) timeAllotment(ctx context.Context, name, kubeconfig string, args ...string) (sample, error) {
	line := slices.Concat([]string{r.commands, "--kubeconfig=" + kubeconfig}, args)
	s, notes, err := timeCommand(commandInto(ctx, r.outputFile(name), line...))
	if err != nil || notes != "" {
		return s, fmt.Errorf("%q has not ended cleanly: %w\n%s", args, err, controlplane.Tail(notes, 5))
	}
	printed, err := os.Stat(r.outputFile(name))
	if err != nil {
		return s, err
	}
	s.Phase, s.Condition, s.PrintedMiB = makeReports, name, float64(printed.Size())/(1<<20)
	return s, nil
}

func (r *run) makeReports(ctx context.Context) error {
	for _, name := range append([]string{whoCommand}, reportFormats...) {
		args := []string{"report", "--output=" + name}
		if name == whoCommand {
			args = []string{"who", "secret/" + r.sources[0].name()}
		}
		s, err := r.timeAllotment(ctx, name, r.hub.Kubeconfig, args...)
		if err != nil {
			return err
		}
		r.addSample(s)
	}
	return nil
}

// countLists makes a sample for each resource that a report reads. The proxy would slow the command, so it is not timed.
func (r *run) countLists(ctx context.Context) error {
	counter, err := startListCounter(r.hub.Config)
	if err != nil {
		return err
	}
	defer counter.Close()
	kubeconfig, err := r.hub.WriteKubeconfig(counter.config())
	if err != nil {
		return err
	}
	if _, err := r.timeAllotment(ctx, jsonFormat, kubeconfig, "report", "--output="+jsonFormat); err != nil {
		return err
	}
	r.samples = append(r.samples, counter.samples()...)
	return r.verifyReport()
}

// auditCounts is what a report has found, or should have.
type auditCounts struct{ Tenants, Copies, CopiesWithTheirTeam, Workloads, OldWorkloads, Expiries int }

// verifyReport checks that the last report in JSON has the whole estate, since one that lacks a part would be cheaper.
func (r *run) verifyReport() error {
	text, err := os.ReadFile(r.outputFile(jsonFormat))
	if err != nil {
		return err
	}
	type named struct{ Name string }
	var report struct {
		Tenants []named
		Sources []struct {
			ExpiresAt        string
			CurrentWorkloads int
			OldWorkloads     []named
			Copies           []struct {
				Tenant  string
				Readers []named
			}
		}
	}
	if err := json.Unmarshal(text, &report); err != nil {
		return err
	}
	got := auditCounts{Tenants: len(report.Tenants)}
	for _, s := range report.Sources {
		got.Copies += len(s.Copies)
		got.Workloads += s.CurrentWorkloads + len(s.OldWorkloads)
		got.OldWorkloads += len(s.OldWorkloads)
		if s.ExpiresAt != "" {
			got.Expiries++
		}
		for _, c := range s.Copies {
			if slices.Contains(c.Readers, named{teamOf(c.Tenant)}) {
				got.CopiesWithTheirTeam++
			}
		}
	}
	copies := r.tenants * len(r.sources)
	want := auditCounts{
		Tenants: r.tenants, Copies: copies, CopiesWithTheirTeam: copies, Workloads: r.tenants * auditedPodsPerTenant, OldWorkloads: r.tenants,
		Expiries: (len(r.sources) + sourcesPerCertificate - 1) / sourcesPerCertificate,
	}
	if got != want {
		return fmt.Errorf("the report has %+v, want %+v", got, want)
	}
	return nil
}

func (r *run) openPage(ctx context.Context) error {
	took, err := browser.TimeUntilUsable(ctx, r.outputFile(htmlFormat), tenantName(r.tenants-1))
	if err == nil {
		r.addSample(sample{Phase: openPage, Seconds: took.Seconds()})
	}
	return err
}
