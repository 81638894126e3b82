package main

import (
	"context"
	"sync/atomic"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// provisionWithStatus makes the writes that no operator can do without: each Tenant, its namespace, its copies, and
// then its status. The copies go tenant by tenant, so that a Tenant is Ready as soon as it has all of its own.
func (instr instruction) provisionWithStatus(ctx context.Context, core *coreclient.CoreV1Client, c client.Client) error {
	names := instr.Tenants.names()
	tenants := make([]v1alpha1.Tenant, len(names))
	if err := inParallel(ctx, instr.Concurrency.Writers, len(names), func(ctx context.Context, n int) error {
		tenants[n].Name = names[n]
		return c.Create(ctx, &tenants[n])
	}); err != nil {
		return err
	}
	if err := instr.createNamespaces(ctx, core, names); err != nil {
		return err
	}

	var contents [][]byte
	for _, s := range instr.Sources {
		contents = append(contents, s.content())
	}
	written := make([]atomic.Int64, len(names))
	return inParallel(ctx, instr.Concurrency.Writers, len(names)*len(contents), func(ctx context.Context, i int) error {
		n, s := i/len(contents), i%len(contents)
		if err := create.writeCopy(ctx, core, names[n], instr.Sources[s].name(), contents[s]); err != nil {
			return err
		}
		if wasLast := written[n].Add(1) == int64(len(contents)); !wasLast {
			return nil
		}
		tenant := &tenants[n]
		tenant.Status.Namespace, tenant.Status.ObservedGeneration = namespaceOf(tenant.Name), tenant.Generation
		meta.SetStatusCondition(&tenant.Status.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: v1alpha1.ReasonSynced})
		return c.Status().Update(ctx, tenant)
	})
}
