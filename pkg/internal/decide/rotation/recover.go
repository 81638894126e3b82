package rotation

import (
	"fmt"
	"regexp"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/source"
)

// failedWorkload finds the workload in a message of a Delivery's status.pending.
var failedWorkload = regexp.MustCompile(`^((?:Deployment|StatefulSet|DaemonSet) "[^"]+") (.*)`)

// Recover returns the record to start from for a source that has waves and no record. lost says that the source has had
// a record. delivery is the source's Delivery, or an empty one.
func Recover(src *source.Source, delivery *v1alpha1.Delivery, lost bool, now time.Time) Record {
	r, wave := Record{StartedAt: now}, delivery.Status.Wave
	// The Delivery's status counts only if it is about this very version of the source.
	reported := wave != nil && delivery.Status.SourceVersion == src.Version && int(wave.Total) == src.Waves.Total()
	if reported {
		r.Revision, r.StartedAt, r.Unproven = wave.Revision, ptr.Deref(wave.StartedAt, metav1.Time{}).Time, wave.Unproven
	}
	trial := &Trial{Content: src.Fingerprint(), Order: src.Waves.Order()}
	switch {
	case reported && wave.Open >= wave.Total:
		r.makeStable(src)
	case lost || delivery.Annotations[v1alpha1.AnnotationRecord] != "":
		// The new revision voids the promotions that were made for the lost record.
		trial.Blocked = fmt.Sprintf("the record of this rotation, the Secret %s/%s, was lost or edited, and with it the stable content and all failures", src.Namespace, RecordName(src.Key))
		r.Trial = trial
		r.Revision = fmt.Sprintf("%s.%d", src.Version, now.UnixMilli())
	case reported:
		// The release 5ab94ce kept no record, and stored a rotation's state only in the Delivery's status. A rotation that it
		// has begun must go on from the same wave, and one that it has halted must stay halted.
		r.Trial = trial
		trial.Open = int(wave.Open)
		halted := condition.Ready(delivery.Status.Conditions).Reason == v1alpha1.ReasonHalted
		for _, target := range delivery.Status.Pending {
			if found := failedWorkload.FindStringSubmatch(target.Message); found != nil && halted {
				trial.Failures = append(trial.Failures, Failure{WorkloadID: WorkloadID{cluster.Member(target.Member), target.Namespace, found[1]}, Why: found[2]})
			}
		}
	}
	return r
}
