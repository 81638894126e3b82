package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

const (
	hoard        = "hoard"
	hoardingTeam = "hoarding"
	afterRestart = "after a restart"

	// An object may have 256 KiB of annotations, and a Secret 1 MiB of data.
	largeNoteKiB, largeSecretKiB = 240, 900
)

// hoard measures how much memory one team can add to the controller. The team stores all that it can, one kind after
// another, and deletes nothing. Each sample has the controller's peak so far, less what was resident before the team
// began. At the scenario's size, each step with large objects stores about twice the memory that a team may add.
func (r *run) hoard(ctx context.Context) error {
	previews, err := r.addTeamWithPreviews(ctx, hoardingTeam)
	if err != nil {
		return err
	}
	if err := errors.Join(r.sharePullSecret(ctx, hoardingTeam), r.addBystander(ctx)); err != nil {
		return err
	}
	if err := r.awaitLongIdle(ctx); err != nil {
		return err
	}
	before, err := usageOf(r.program.Process)
	if err != nil {
		return err
	}
	for _, step := range r.hoardSteps(ctx, previews) {
		if err := step.act(); err != nil {
			return fmt.Errorf("%s: %w", step.title, err)
		}
		if err := r.sampleAddedMemory(ctx, step.title, before); err != nil {
			return fmt.Errorf("%s: %w", step.title, err)
		}
	}
	return nil
}

type hoardStep struct {
	title string
	act   func() error
}

func (r *run) hoardSteps(ctx context.Context, previews []string) []hoardStep {
	large, numerous := (7*r.size.Tenants+9)/10, 30*r.size.Tenants
	store := func(n int, object func(name string) client.Object) func() error {
		return func() error { return createMany(ctx, r.hub, n, object) }
	}
	secrets := func(kib int, tenants ...string) func(string) client.Object {
		return func(string) client.Object {
			s := r.newSource("")
			s.KiB = kib
			return teamSource(tenants[s.Index%len(tenants)], s)
		}
	}
	return []hoardStep{
		{"annotations on copies", func() error { return r.annotateCopies(ctx, previews) }},
		{"sources in previews", store(large, secrets(largeSecretKiB, previews...))},
		{"large labelled Secrets", store(large, secrets(largeSecretKiB, hoardingTeam))},
		{"numerous labelled Secrets", store(numerous, secrets(12, hoardingTeam))},
		{"large ServiceAccounts", store(large, accountsWith(4000))},
		{"numerous ServiceAccounts", store(numerous, accountsWith(50))},
		{"large Subtenants", store(4*large, largeSubtenant)},
		{"numerous Subtenants", store(numerous, subtenantWithAllRoles)},
		{afterRestart, func() error { return r.relaunch(ctx) }},
	}
}

// sampleAddedMemory records the memory that has been added so far. It first rotates another team's Secret, since a
// controller that has stopped working would need little memory.
func (r *run) sampleAddedMemory(ctx context.Context, title string, before usage) error {
	r.bystander.rotated.Version++
	if _, err := r.shareWithTenant(ctx, r.bystander.rotated); err != nil {
		return err
	}
	if err := r.awaitLongIdle(ctx); err != nil {
		return err
	}
	now, err := usageOf(r.program.Process)
	s := sample{Phase: hoard, Condition: title, GrownMiB: now.peak - before.resident}
	r.samples = append(r.samples, s)
	fmt.Fprintf(os.Stderr, "  %-36s %7.1f MiB added at the peak, %.1f now\n", s.label(), s.GrownMiB, now.resident-before.resident)
	return err
}

func largeNote() string { return strings.Repeat("x", largeNoteKiB<<10) }

func (r *run) annotateCopies(ctx context.Context, tenants []string) error {
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{"note":%q}}}`, largeNote())
	return inParallel(ctx, benchmarkWriters, len(tenants)*len(r.sources), func(ctx context.Context, n int) error {
		secrets := r.hub.core.Secrets(namespaceOf(tenants[n%len(tenants)]))
		_, err := secrets.Patch(ctx, r.sources[n/len(tenants)].name(), types.MergePatchType, patch, metav1.PatchOptions{})
		return err
	})
}

// accountsWith makes ServiceAccounts with many imagePullSecrets, which is the one field that the controller has to
// keep.
func accountsWith(pullSecrets int) func(name string) client.Object {
	return func(name string) client.Object {
		account := newAccount(hoardingTeam, name)
		for i := range pullSecrets {
			// Each name is unique, so that interning saves nothing.
			account.ImagePullSecrets = append(account.ImagePullSecrets, corev1.LocalObjectReference{Name: fmt.Sprintf("%s-%0230d", name, i)})
		}
		return account
	}
}

func largeSubtenant(name string) client.Object {
	sub := newSubtenant(hoardingTeam, name)
	sub.Annotations = map[string]string{"note": largeNote()}
	return sub
}

func subtenantWithAllRoles(name string) client.Object {
	sub := newSubtenant(hoardingTeam, name)
	sub.Spec.Roles = make(v1alpha1.Roles, 64)
	for i := range sub.Spec.Roles {
		sub.Spec.Roles[i] = fmt.Sprintf("%s-%050d", name, i)
	}
	return sub
}
