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

// recordWorkload takes every change to a spec that the run did not make for a restart.
func (h *history) recordWorkload(at place, object client.Object) {
	after := workloadIn(object)
	before := replace(h.workloads, at, after)
	if after == nil || h.byRun(*after.meta) || before == nil || h.restoring || equality.Semantic.DeepEqual(before.spec, after.spec) {
		return
	}
	h.judged["restarts of a "+at.kind]++
	last, stamp := before.template.Annotations[v1alpha1.AnnotationRestartedFor], after.template.Annotations[v1alpha1.AnnotationRestartedFor]
	// The earlier version is no longer needed, so it can be made into what the later one must be.
	metav1.SetMetaDataAnnotation(&before.template.ObjectMeta, v1alpha1.AnnotationRestartedFor, stamp)
	changed, _ := time.Parse(time.RFC3339, stamp) // What is no time is no copy's stamp either.
	stamped := func(source place) bool {
		return slices.ContainsFunc(h.versions[source.copyIn(at)], func(v *item) bool { return v.isCopy() && v.changed(changed) })
	}
	switch {
	case at == unlabelled:
		h.report(ruleRestarts, "%v was restarted, and has not asked for that", at)
	case !equality.Semantic.DeepEqual(before.spec, after.spec):
		h.report(ruleRestarts, "more than one annotation of %v was changed", at)
	case stamp <= last || !slices.ContainsFunc(at.reads(), stamped):
		h.report(ruleRestarts, "%v was restarted for %s, which is no change since %q\n%s", at, stamp, last, h.story(at.reads()[0].copyIn(at)))
	case time.Since(changed) < restartDelay:
		h.report(ruleRestarts, "%v was restarted only %v after the change", at, time.Since(changed))
	case after.restartedAt().Sub(before.restartedAt()) < time.Minute:
		h.report(ruleRestarts, "%v was restarted at %v, and again at %v", at, before.restartedAt(), after.restartedAt())
	}
}

// changed says whether a copy has a stamp: its own, or the end of the second in which somebody else wrote it.
func (i *item) changed(stamp time.Time) bool {
	return !stamp.IsZero() && (i.changedAt().Equal(stamp) || slices.ContainsFunc(i.meta.ManagedFields, func(entry metav1.ManagedFieldsEntry) bool {
		return entry.Manager != controllerManager && entry.Time.Add(time.Second).Equal(stamp)
	}))
}
