package chaos

import (
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// controllerManager is the controller's name in managedFields.
const controllerManager = "allotment"

// recordWorkload judges restarts. Any change to a workload's spec that the run did not make counts as one.
func (h *history) recordWorkload(ref objectRef, object client.Object) {
	after := asWorkload(object)
	before := replaceEntry(h.workloads, ref, after)
	byRun := after != nil && h.writtenByRun(*after.meta)
	if byRun || after == nil || before == nil || h.restoring {
		return
	}
	if equality.Semantic.DeepEqual(before.spec, after.spec) {
		return
	}
	h.judged["restarts of a "+ref.kind]++
	last, stamp := before.template.Annotations[v1alpha1.AnnotationRestartedFor], after.template.Annotations[v1alpha1.AnnotationRestartedFor]
	// The earlier version is no longer needed. With the new annotation put in, its spec must equal the later one's.
	metav1.SetMetaDataAnnotation(&before.template.ObjectMeta, v1alpha1.AnnotationRestartedFor, stamp)
	changed, _ := time.Parse(time.RFC3339, stamp) // An invalid stamp gives the zero time, which matches no copy.
	stamped := func(source objectRef) bool {
		return slices.ContainsFunc(h.versions[source.copyIn(ref)], func(v *objectVersion) bool { return v.isCopy() && v.wasChangedAt(changed) })
	}
	switch {
	case ref == unlabelledWorkload:
		h.report(ruleRestarts, "%v was restarted, and has not asked for that", ref)
	case !equality.Semantic.DeepEqual(before.spec, after.spec):
		h.report(ruleRestarts, "more than one annotation of %v was changed", ref)
	case stamp <= last || !slices.ContainsFunc(ref.sourcesRead(), stamped):
		h.report(ruleRestarts, "%v was restarted for %s, which is no change since %q\n%s", ref, stamp, last, h.timeline(ref.sourcesRead()[0].copyIn(ref)))
	case time.Since(changed) < restartDelay:
		h.report(ruleRestarts, "%v was restarted only %v after the change", ref, time.Since(changed))
	case after.restartedAt().Sub(before.restartedAt()) < time.Minute:
		h.report(ruleRestarts, "%v was restarted at %v, and again at %v", ref, before.restartedAt(), after.restartedAt())
	}
}

// wasChangedAt says whether a copy changed at the time. That is the time in the copy's own annotation, or the end of a
// second in which another manager wrote the copy.
func (v *objectVersion) wasChangedAt(stamp time.Time) bool {
	return !stamp.IsZero() && (v.changedAt().Equal(stamp) || slices.ContainsFunc(v.meta.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager != controllerManager && entry.Time.Add(time.Second).Equal(stamp)
	}))
}
