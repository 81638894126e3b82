package restore

import (
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// lifetimes returns what each Delivery of the garden says of its source's age and end.
func (w *environment) lifetimes() map[string]v1alpha1.DeliveryLifetime {
	w.T.Helper()
	var deliveries v1alpha1.DeliveryList
	w.List(&deliveries, client.InNamespace(harness.GardenNamespace))
	byName := map[string]v1alpha1.DeliveryLifetime{}
	for _, d := range deliveries.Items {
		byName[d.Name] = d.Status.DeliveryLifetime
	}
	return byName
}

// assertNoSourceIsYoungerThanItsCopies checks that every source has an age, although loading it has made it a new object. Call
// it before any copy is written.
func (w *environment) assertNoSourceIsYoungerThanItsCopies() {
	w.T.Helper()
	var deliveries v1alpha1.DeliveryList
	w.List(&deliveries)
	stamps, compared := w.stampsOfCopies(), 0
	for _, d := range deliveries.Items {
		reason, stamped := harness.ReadyCondition(d.Status.Conditions).Reason, stamps[client.ObjectKeyFromObject(&d)]
		if d.Status.ChangedAt == nil {
			// The source of a held removal is gone, so there is no content to have an age.
			if reason != v1alpha1.ReasonRemovalHeld {
				w.T.Errorf("the Delivery %s/%s, which is %s, has no changedAt", d.Namespace, d.Name, reason)
			}
			continue
		}
		// The copies of a paused source have an earlier content, and say nothing of the age of this one.
		if len(stamped) == 0 || reason == v1alpha1.ReasonPaused {
			continue
		}
		latest := slices.MinFunc(stamped, time.Time.Compare)
		if reason == v1alpha1.ReasonAwaitingPromotion {
			latest = slices.MaxFunc(stamped, time.Time.Compare) // Only the open wave has the present content.
		}
		compared++
		if d.Status.ChangedAt.After(latest) {
			w.T.Errorf("the Delivery %s/%s, which is %s, says %v, but a copy has had the content since %v", d.Namespace, d.Name, reason, d.Status.ChangedAt, latest)
		}
	}
	if len(stamps) > 0 && compared == 0 {
		w.T.Errorf("none of these stamps belongs to a Delivery: %v", stamps)
	}
}

// stampsOfCopies returns when the copies in both clusters got their content, by the key of their source's Delivery. The
// earliest sets have no stamps.
func (w *environment) stampsOfCopies() map[client.ObjectKey][]time.Time {
	w.T.Helper()
	stamps := map[client.ObjectKey][]time.Time{}
	for _, c := range w.files() {
		for _, object := range backUp(c, [2]string{"example.com/v1", "Widget"}) {
			stamp, stamped := object.GetAnnotations()[v1alpha1.AnnotationChangedAt]
			if !stamped || object.GetLabels()[v1alpha1.LabelCopy] == "" {
				continue
			}
			at, err := time.Parse(time.RFC3339, stamp)
			w.Must(err)
			namespace, name, _ := strings.Cut(object.GetAnnotations()[v1alpha1.AnnotationSource], "/")

			key := client.ObjectKey{Namespace: namespace, Name: strings.ToLower(object.GetKind()) + "." + name}
			stamps[key] = append(stamps[key], at)
		}
	}
	return stamps
}
