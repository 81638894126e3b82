package command

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/command/snapshot/snapshottest"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/source/sourcetest"
	"github.com/allotment-dev/allotment/pkg/internal/model/tenancy"
)

func TestExitCodes(t *testing.T) {
	for _, c := range []struct {
		cmd  *cobra.Command
		err  error
		code int
		says string
	}{
		{newPlan(), nil, 0, ""},
		{newPlan(), errDiffers, 1, ""},
		{newPlan(), io.EOF, 2, "EOF"},
		{newTree(), &url.Error{Err: io.EOF}, 1, "cannot reach the cluster"},
		{newTree(), context.Canceled, 1, "interrupted"},
	} {
		if code, message := Outcome(c.cmd, c.err); code != c.code || !strings.HasPrefix(message, c.says) || (message == "") != (c.says == "") {
			t.Errorf("%s with %v: exit code %d and %q", c.cmd.Name(), c.err, code, message)
		}
	}
}

func TestKindsAreResolvedWithoutACluster(t *testing.T) {
	for spelled, want := range map[string]string{
		"Secret cm secrets":               "[configmaps secrets]",
		"netpol":                          "[networkpolicies.networking.k8s.io]",
		"certificates.v1.cert-manager.io": "[certificates.cert-manager.io]",
		"certificates":                    "<plural>.<group>",
		"pods":                            "cannot be copied",
	} {
		if ids, err := kindsOffline(strings.Fields(spelled)); !strings.Contains(fmt.Sprint(ids, err), want) {
			t.Errorf("%s: got %v and the error %v", spelled, ids, err)
		}
	}
}

func TestDeleteGoesLeavesFirstAndOnlyWithCascade(t *testing.T) {
	job := deletion{seen: snapshottest.New(t, "acme", "acme/shop", "shop/api", "acme/blog", "other")}
	if err := job.prepare("acme"); err == nil || !strings.Contains(err.Error(), "--cascade") {
		t.Errorf("without --cascade: %v", err)
	}
	job.cascade, job.seen.World.Tree.Tenants["blog"].Spec.DeletionPolicy = true, v1alpha1.DeletionPolicyRetain
	err := job.prepare("acme")
	var order []string
	for _, tenant := range job.tenants {
		order = append(order, tenant.Name)
	}
	if err != nil || strings.Join(order, " ") != "api blog shop acme" || len(job.kept) != 1 || job.kept[0].name != "tenant-blog" {
		t.Errorf("the order is %v, these stay: %v, and the error is %v", order, job.kept, err)
	}
}

func TestWhichTenantANamespaceIsAdoptedFor(t *testing.T) {
	for namespace, want := range map[string]string{
		"shop": "shop: ", "tenant-blog": "blog: ", "acme": `which has namespace "tenant-acme"`, "a--b": "without '--'", "kube-x": "is reserved",
	} {
		seen := snapshottest.New(t, "acme")
		seen.SetNamespace(seen.Hub, namespace, &tenancy.Namespace{})
		a, got := (&adopting{}).adoptionOf(seen, namespace)
		if got == "" && tenancy.Adopted(a.Tenant.Tenant) && a.Spec.DeletionPolicy == "" {
			got = a.Name + ": "
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", namespace, got, want)
		}
	}
}

func TestReleaseNamesWhatItChanges(t *testing.T) {
	seen := snapshottest.New(t, "acme")
	acme := seen.World.Tree.Tenants["acme"]
	acme.Finalizers = []string{v1alpha1.FinalizerMembers}
	const always = "gives up namespace tenant-acme, gets deletionPolicy Retain"
	for all, want := range map[bool]string{false: always, true: always + ", loses its finalizer"} {
		if got := ownershipOf(seen, acme, all).words(); got != want {
			t.Errorf("with --all=%t: %q", all, got)
		}
	}
}

func TestShareKeepsWhatItsFlagsLeaveOut(t *testing.T) {
	secret := sourcetest.Secret("/keys=ca.crt", "/tenants=*")
	err := sharing{annotations: map[string]string{v1alpha1.AnnotationTenants: "tier"}}.mark(secret, v1alpha1.LabelRole)
	if err != nil || !object.MetadataOf(secret).Equal(object.MetadataOf(sourcetest.Secret("/keys=ca.crt", "/tenants=tier"))) {
		t.Errorf("got %v and the error %v", secret.ObjectMeta, err)
	}
	if (sharing{}).mark(&corev1.Secret{}, v1alpha1.LabelRole) == nil {
		t.Error("an object without a role is shared")
	}
}
