package estate

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// AssertUntouched fails the test if the controller has written a copy, a source, a namespace or a quota, in the hub or
// in the member. It may write its own records, which no workload reads, and it may finish a raise that was announced.
func (w *Environment) AssertUntouched() {
	w.T.Helper()
	writes := harness.Match{Verb: harness.Write}
	for _, write := range slices.Concat(w.withoutOwnRecords(w.Proxy.Requests(writes)), w.MemberProxy.Requests(writes)) {
		resource, _, _ := strings.Cut(write.Resource, "/")
		watched := slices.Contains([]string{"namespaces", "secrets", "configmaps", "serviceaccounts", "rolebindings", "resourcequotas", "widgets"}, resource)
		finishesRaise := resource == "resourcequotas" && write.Namespace == harness.NamespaceOf(growingTenant)
		if watched && !finishesRaise && write.Time.After(w.since) {
			w.T.Errorf("the controller wrote: %v", write)
		}
	}
}

// withoutOwnRecords drops the writes to the controller's settings in kube-public, and to its records in the garden.
func (w *Environment) withoutOwnRecords(writes harness.Requests) harness.Requests {
	w.T.Helper()
	// A patch or a delete does not show the labels of its Secret. So look at the Secrets that still exist, and at the requests that
	// created the ones which have been deleted since.
	var stored corev1.SecretList
	w.List(&stored, client.InNamespace(harness.GardenNamespace), client.HasLabels{v1alpha1.LabelRecord})
	records := sets.New[string]()
	for _, secret := range stored.Items {
		records.Insert(secret.Name)
	}
	for _, write := range writes.Matching(harness.Match{Resource: "secrets", Namespace: harness.GardenNamespace}) {
		if secret, ok := write.Object().(*corev1.Secret); ok && secret.Labels[v1alpha1.LabelRecord] != "" {
			records.Insert(write.Name)
		}
	}
	return slices.DeleteFunc(writes, func(write harness.Request) bool {
		toSettings := write.Namespace == metav1.NamespacePublic
		toRecord := write.Resource == "secrets" && write.Namespace == harness.GardenNamespace && records.Has(write.Name)
		return toSettings || toRecord
	})
}
