package vaultsecret

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/observe/cache"
)

func TestOnlyNewInputsCauseAReconcile(t *testing.T) {
	vs := &v1alpha1.VaultSecret{ObjectMeta: metav1.ObjectMeta{Namespace: "garden", Name: "db", UID: "1", Generation: 1}}
	r, enqueued := &Reconciler{garden: "garden"}, false
	store := cache.New(cache.Config[*v1alpha1.VaultSecret, entry]{
		Transform: r.trim, Version: entry.resourceVersion, Apply: onNewInputs(func(cache.Key) { enqueued = true }),
	})
	for _, step := range []struct {
		name   string
		change func()
		want   bool
	}{
		{"created", func() {}, true},
		{"status", func() { vs.Status.Engine = "database" }, false},
		{"spec", func() { vs.Generation++ }, true},
		{"refresh", func() { vs.Annotations = map[string]string{v1alpha1.AnnotationRefresh: "1"} }, true},
		{"released", func() { vs.Annotations[v1alpha1.AnnotationDeletionPolicy] = "Retain" }, true},
		{"created anew", func() { vs.UID = "2" }, true},
	} {
		step.change()
		vs.ResourceVersion, enqueued = vs.ResourceVersion+"1", false
		store.Put(vs)
		if kept, _ := store.Get(cache.KeyOf(vs)); enqueued != step.want || kept.version != vs.ResourceVersion {
			t.Errorf("%s: enqueued = %t, want %t; the version is %q", step.name, enqueued, step.want, kept.version)
		}
	}
}

func TestOnlyVaultSecretsOutsideTheGardenCountTowardsALimit(t *testing.T) {
	r := &Reconciler{garden: "garden"}
	for namespace, counts := range map[string]bool{"garden": false, "tenant-acme": true} {
		if _, bytes := r.trim(&v1alpha1.VaultSecret{ObjectMeta: metav1.ObjectMeta{Namespace: namespace}}); (bytes > 0) != counts {
			t.Errorf("one in %s counts %d bytes", namespace, bytes)
		}
	}
}
