package rotation

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// Value says which value a copy or a pod has.
type Value string

// The values. Only a copy is Retained: it has lost its marks, and is no longer updated.
const (
	Current  Value = "current"
	Old      Value = "old"
	Unknown  Value = "unknown"
	Retained Value = "retained"
)

// PodVerdict says which value one pod has. The zero value says that the pod has nothing of the source.
type PodVerdict struct {
	Value Value
	Why   string
	// RestartFor is the stamp for which a restart would help. It is zero if none would.
	RestartFor world.Stamp
	// AwaitsCopy says that a restart is of no use before the copy has the present value.
	AwaitsCopy bool
	// ReloadsAt is when the pod will be current without any help, if it will.
	ReloadsAt time.Time
}

// And joins two verdicts, and takes the value of the worse. It gives the same answer in whichever order they come.
func (v PodVerdict) And(other PodVerdict) PodVerdict {
	order, worse := []Value{"", Current, Unknown, Old}, v
	if cmp.Or(cmp.Compare(slices.Index(order, v.Value), slices.Index(order, other.Value)), cmp.Compare(other.Why, v.Why)) < 0 {
		worse = other
	}
	worse.RestartFor = max(v.RestartFor, other.RestartFor)
	worse.AwaitsCopy = v.AwaitsCopy || other.AwaitsCopy
	worse.ReloadsAt = later(v.ReloadsAt, other.ReloadsAt)
	return worse
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// ReferencedName is what is known of one object name in a pod's spec, which a copy of the source has or once had.
type ReferencedName struct {
	// Object has the name now. It is nil if nothing has.
	Object *world.Object
	// Created is when that was made, or zero if that is not known.
	Created time.Time
	// Value is empty if the object is not a copy of the source, and never was.
	Value Value
	// IsSource says that the object is the source itself.
	IsSource bool
	// WasImmutable and WasRetained say that copies of this name have been immutable, or under deletion-policy Retain.
	WasImmutable, WasRetained bool
	// DeliveredAt is since when no copy has had other content, as far as the controller could see. It may be zero.
	DeliveredAt time.Time
}

// Lookups answers the questions about a pod that take a request. Each is asked only if the verdict depends on it.
type Lookups interface {
	// Reloads says whether the pod's workload has the label reload.
	Reloads(*corev1.Pod) bool
	// NodeCreated returns when a node joined the cluster.
	NodeCreated(name string) (time.Time, error)
	// Satisfied returns since when a namespace has had what a volume needs, or says what it lacks.
	Satisfied(namespace string, need Need) (since time.Time, err error)
}

// PodJudge says which value pods have, at one moment.
type PodJudge struct {
	Rules *settings.Rules
	Lookups
	Now time.Time
}

// Pod judges one reference of a pod.
func (j PodJudge) Pod(pod *corev1.Pod, use Use, named ReferencedName) PodVerdict {
	switch {
	case use.Pull && !named.mayBeCachedForGood():
		return PodVerdict{}
	case named.IsSource:
		return j.withSourceItself(pod, use, named)
		// The copies that the release d096084 has stored have no stamp until their content changes.
	case named.Value == Current && named.Object.ChangedAt == 0:
		return PodVerdict{Value: Unknown, Why: "an earlier release wrote its copy, and left no time; the next rotation stamps it"}
	case named.Value == Current:
		return j.withCurrentCopy(pod, use, named)
	case named.Value != "":
		return PodVerdict{Value: Old, Why: "its copy does not have the present value", AwaitsCopy: named.Value == Old}
	default:
		return j.withoutCopy(pod, use, named)
	}
}

// mayBeCachedForGood says whether a kubelet may have an immutable object under the name. It keeps that for as long as
// any pod on its node refers to it. So in a rolling restart each old pod keeps the old value alive for its successor,
// and nothing on the new pods shows that.
func (n ReferencedName) mayBeCachedForGood() bool {
	return n.WasImmutable || (n.Object != nil && (n.Object.Sum.Immutable() || n.Object.Change == world.Replaced))
}

// withCurrentCopy judges a pod whose copy has the present value.
func (j PodJudge) withCurrentCopy(pod *corev1.Pod, use Use, named ReferencedName) PodVerdict {
	v, changed := j.byTime(pod, use, named.Object.Stamps), named.Object.ChangedAt.Time()
	if use.ByNode || named.mayBeCachedForGood() {
		// A mutable object has come after every immutable one, so a node that is younger than it has never seen those.
		clean := changed
		if !use.ByNode && !named.Object.Sum.Immutable() && !named.Created.IsZero() {
			clean = named.Created.Add(time.Second)
		}
		if why := j.whyNodeMayHaveOldValue(pod, use, clean); why != "" {
			if v.Value == Old {
				return v
			}
			return PodVerdict{Value: Unknown, RestartFor: v.RestartFor, Why: why}
		}
	}
	seesUpdates := !use.Once && isReady(pod)
	if v.Value != Current && seesUpdates && j.Reloads(pod) {
		return j.reloading(pod, use, changed)
	}
	return v
}

// whyNodeMayHaveOldValue says why a pod's node may still serve an earlier value. It returns "" if the node joined the
// cluster after clean, from when on there was no such value to read.
func (j PodJudge) whyNodeMayHaveOldValue(pod *corev1.Pod, use Use, clean time.Time) string {
	if pod.Spec.NodeName == "" {
		return ""
	}
	why := "its kubelet may still serve an earlier immutable copy"
	if use.ByNode {
		why = "its node may have mounted the volume with an earlier value"
	}
	created, err := j.NodeCreated(pod.Spec.NodeName)
	switch {
	case err != nil:
		return fmt.Sprintf("%s, and the node's age cannot be read (%s); allow that and move it to a new node, or stop all its users at once", why, err)
	case created.After(clean.Add(j.Rules.Margin())):
		return ""
	default:
		return why + "; move it to a new node, or stop all its users at once"
	}
}

// byTime compares a pod's start with the last change of the keys that it reads.
func (j PodJudge) byTime(pod *corev1.Pod, use Use, stamps world.Stamps) PodVerdict {
	stamps = stamps.For(use.Keys)
	stamp := stamps.ChangedAt
	switch changed := stamp.Time(); {
	case startsAfter(pod, changed.Add(j.Rules.Margin())):
		return PodVerdict{Value: Current}
	case stamps.Change == world.Adopted && startedBefore(pod, changed):
		return PodVerdict{Value: Unknown, RestartFor: stamp, Why: "a pod started before the last write to the object that was taken over"}
	case stamps.Change == world.Written:
		return PodVerdict{Value: Unknown, RestartFor: stamp, Why: "a pod is not newer than the last write to the object, which may have changed it"}
	case startedBefore(pod, changed):
		return PodVerdict{Value: Old, RestartFor: stamp, Why: "a pod started before the change"}
	case hadOnlyThisValue(use, stamps):
		return PodVerdict{Value: Current}
	default:
		return PodVerdict{Value: Unknown, RestartFor: stamp, Why: "a pod started so near the change that it may have either value"}
	}
}

// hadOnlyThisValue says that a pod cannot start without the copy, and that the copy has never had other content. That
// is so when an app is installed for the first time.
func hadOnlyThisValue(use Use, stamps world.Stamps) bool {
	return stamps.Change == world.Created && use.Required
}

// reloading is for a ready pod that reads its files again by itself. The kubelet leaves a volume as it is while one of
// its required sources or keys is missing, and the pod stays ready.
func (j PodJudge) reloading(pod *corev1.Pod, use Use, changed time.Time) PodVerdict {
	for _, need := range use.Needs {
		since, err := j.Satisfied(pod.Namespace, need)
		if err != nil {
			return PodVerdict{Value: Unknown, Why: fmt.Sprintf("the kubelet may be unable to rebuild its volume, which then keeps the old files: %s", err)}
		}
		changed = later(changed, since)
	}
	if at := changed.Add(j.Rules.ReloadTime()); j.Now.Before(at) {
		return PodVerdict{Value: Old, ReloadsAt: at, Why: "it reloads by itself, and counts as current from " + at.UTC().Format(time.RFC3339)}
	}
	return PodVerdict{Value: Current}
}

// withSourceItself judges a pod that reads the source itself. A source has no stamp, but it has had its content at
// least since that was delivered.
func (j PodJudge) withSourceItself(pod *corev1.Pod, use Use, named ReferencedName) PodVerdict {
	if named.DeliveredAt.IsZero() {
		return PodVerdict{Value: Unknown, Why: "it reads the source itself, and no Delivery says since when that has its value", AwaitsCopy: true}
	}
	named.Object = &world.Object{Sum: named.Object.Sum, Stamps: world.Stamps{ChangedAt: world.StampOf(named.DeliveredAt), Change: world.Updated}}
	v := j.withCurrentCopy(pod, use, named)
	if v.Value == Old && v.RestartFor != 0 {
		v.Value, v.Why = Unknown, "it reads the source itself, and a pod started before the last write to that"
	}
	return v
}

// withoutCopy judges a pod that refers to a name which a copy once had. A pod keeps what it has read when the copy is
// removed, so it counts as free of the value only on evidence that there was no copy to read.
func (j PodJudge) withoutCopy(pod *corev1.Pod, use Use, named ReferencedName) PodVerdict {
	margin, other := j.Rules.Margin(), named.Object
	// The controller does not see retained copies, and a kubelet serves an immutable one after it has gone.
	mayHaveLingered := named.WasRetained || named.WasImmutable
	noStaleCopy := !named.DeliveredAt.IsZero() && !mayHaveLingered && startsAfter(pod, named.DeliveredAt.Add(margin))
	switch {
	case !mayHaveRead(pod, use):
		return PodVerdict{}
	case other == nil && use.Required:
		return PodVerdict{Value: Unknown, Why: "it runs with a copy that has been removed since; stop it"}
	case noStaleCopy:
		return PodVerdict{}
	case other == nil && mayHaveLingered:
		return PodVerdict{Value: Unknown, Why: "it may run with a copy that has been removed since; take the reference out of the pod"}
	case other == nil:
		return PodVerdict{Value: Unknown, Why: "it may run with a copy that has been removed since; restart it"}
	case j.mayPredate(pod, named):
		return PodVerdict{Value: Unknown, Why: "it started before another object took the name, and may run with a copy from then; restart it"}
	default:
		return PodVerdict{}
	}
}

// mayPredate says whether a pod may have started before the present object took the name, and so may have read a copy.
func (j PodJudge) mayPredate(pod *corev1.Pod, named ReferencedName) bool {
	// Another source's copy, or a retained one that was edited, may be the very object that was ours.
	if other := named.Object; other.ChangedAt != 0 && (other.HasOwnID || named.WasRetained) {
		return j.byTime(pod, Use{Reading: Reading{Required: true}}, other.Stamps).Value != Current
	}
	return startedBefore(pod, named.Created.Add(time.Second))
}

// Copies judges a pod against the content that some copies have now.
func (j PodJudge) Copies(pod *corev1.Pod, copies []UsedCopy) (v PodVerdict) {
	for _, use := range UsesOf(&pod.Spec) {
		if i := slices.IndexFunc(copies, func(u UsedCopy) bool { return u.Name == use.Name }); i >= 0 {
			v = v.And(j.Pod(pod, use, copies[i].named()))
		}
	}
	// A pod's spec does not show what the volumes of its claims refer to.
	for _, u := range copies {
		if u.ByClaim {
			v = v.And(j.Pod(pod, u.Use, u.named()))
		}
	}
	return v
}
