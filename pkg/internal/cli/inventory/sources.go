package inventory

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/allotment-dev/allotment/pkg/internal/decide/age"
	"github.com/allotment-dev/allotment/pkg/internal/decide/audience"
	"github.com/allotment-dev/allotment/pkg/internal/decide/copies"
	"github.com/allotment-dev/allotment/pkg/internal/decide/readers"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
	"github.com/allotment-dev/allotment/pkg/internal/observe/usage"
)

// SourceGone is the reason of a source that only its copies still name.
const SourceGone = "SourceGone"

// notObserved is the reason of what the controller has not reported on.
const notObserved = "NotObserved"

// addSources describes each source that the query asks for.
func (b *builder) addSources() {
	expected, mayBeOlder := b.expectedCopies(), 0
	for key := range b.users {
		s := b.describe(key, b.known(key), expected[key])
		delete(b.users, key)
		isThere := b.known(key).read != nil || (b.known(key).delivery != nil && !b.couldRead(key))
		switch isYounger := !s.ChangedAt.IsZero() && b.report.MadeAt.Sub(s.ChangedAt) < b.query.OlderThan; {
		case len(s.Copies)+len(s.OldWorkloads) == 0 && (!isThere || !b.shows(key.Namespace)):
		case b.query.OlderThan > 0 && isYounger && s.MayBeOlder:
			mayBeOlder++
		case b.query.OlderThan > 0 && isYounger:
		default:
			b.report.Sources = append(b.report.Sources, s)
			b.report.undecided = b.report.undecided || (b.known(key).read == nil && !b.couldRead(key) && !b.known(key).hasRecordedAge())
		}
	}
	slices.SortFunc(b.report.Sources, func(a, b Source) int { return cmp.Compare(a.Label, b.Label) })

	for _, kind := range b.hub.SharedKinds() {
		for _, namespace := range b.supplyingNamespaces() {
			b.report.undecided = b.report.undecided || (!b.deliveriesRead.Has(namespace) && !b.survey.HasRead(cluster.Hub, kind.ID, namespace))
		}
	}
	if b.query.OlderThan > 0 {
		b.report.OlderThan = text.Span(b.query.OlderThan)
	}
	if mayBeOlder > 0 {
		b.report.Caveats = append(b.report.Caveats, fmt.Sprintf(
			"Of the sources that are left out, %d may be older than %s all the same, since Allotment met their content already made.", mayBeOlder, b.report.OlderThan))
	}
}

func (k *knownSource) hasRecordedAge() bool {
	return k.delivery != nil && k.delivery.Status.ChangedAt != nil
}

// describe puts together what is known of a source. expected has its copies in the places that could not be read.
func (b *builder) describe(key object.Key, k *knownSource, expected []Copy) Source {
	now := b.report.MadeAt
	l, ready := k.lifetime(now), b.readyOf(key, k)
	s := Source{
		Label: b.Label(key), Kind: b.World.Kinds[key.Kind].GVK.Kind, Namespace: key.Namespace, Name: key.Name, Reason: ready.Reason, Message: ready.Message,
		ChangedAt: age.TimeOf(l.ChangedAt), MayBeOlder: l.MayBeOlder, OverdueAt: age.TimeOf(l.OverdueAt),
		ExpiresAt: age.TimeOf(l.ExpiresAt), ExpiresBy: string(l.ExpiresBy), EarlierExpiresAt: age.TimeOf(l.EarlierExpiresAt),
		Copies: []Copy{}, OldWorkloads: []usage.Workload{}, key: key, lifetime: l,
	}
	if k.read != nil {
		s.Role = k.read.Role
	} else if k.delivery != nil {
		s.Role = k.delivery.Status.Role
	}
	if ready.Reason != SourceGone {
		s.Readers, s.ReadersUnknown = b.readersOf(cluster.Hub, key)
	}
	b.addUsage(&s, expected)
	s.Overdue = age.Overdue(l, now).IsSet()
	s.Expiring = age.Expiring(l, now).IsSet() || s.earlierEndsSoon(now)
	return s
}

// readyOf returns the zero value if nothing that the user may read says how a source is doing.
func (b *builder) readyOf(key object.Key, k *knownSource) condition.Condition {
	switch {
	case k.isReported():
		return condition.Ready(k.delivery.Status.Conditions)
	case k.read == nil && b.couldRead(key):
		return condition.New(SourceGone, "The source is gone, and has left copies behind")
	case k.read != nil && b.World.SourceHold(k.read).IsSet():
		return b.World.SourceHold(k.read)
	case k.read != nil && b.deliveriesRead.Has(key.Namespace):
		return condition.New(notObserved, "The controller has not reported on this version")
	default:
		return condition.Condition{}
	}
}

// addUsage adds the copies and the workloads that are in the report's namespaces.
func (b *builder) addUsage(s *Source, expected []Copy) {
	found := b.users[s.key]
	s.Copies = slices.Grow(s.Copies, len(found.Copies)+len(expected))
	for _, c := range found.Copies {
		if c.State == rotation.Current && !b.isComparable(s.key) {
			c.State = rotation.Unknown
		}
		if b.shows(c.Namespace) {
			s.Copies = append(s.Copies, Copy{Cluster: c.Cluster, Namespace: c.Namespace, Name: c.Name, State: c.State})
		}
	}
	s.Copies = append(s.Copies, expected...)
	for i := range s.Copies {
		c := &s.Copies[i]
		c.Tenant = b.tenantOf(c.Cluster, c.Namespace)
		s.WorkloadsUnknown = s.WorkloadsUnknown || (s.key.Kind.HasKeys() && !b.survey.HasJudged(c.Cluster, s.key.Kind, c.Namespace))
		c.Readers, c.ReadersUnknown = b.readersOf(c.Cluster, object.Key{Kind: s.key.Kind, Namespace: c.Namespace, Name: c.Name})
	}
	slices.SortFunc(s.Copies, func(a, b Copy) int {
		return cmp.Or(a.Cluster.Compare(b.Cluster), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	for _, w := range found.Workloads {
		switch {
		case !b.shows(w.Namespace):
		case w.State == rotation.Current:
			s.CurrentWorkloads++
		default:
			s.OldWorkloads = append(s.OldWorkloads, w)
		}
	}
}

// readersOf also names the subjects whose role could not be read. A team's admin may read no ClusterRole, and would
// otherwise see no reader at all.
func (b *builder) readersOf(id cluster.ID, key object.Key) (list []readers.Reader, unknown bool) {
	answer, complete := b.access.Who(id, key)
	list = slices.Clip(answer.Readers)
	for _, r := range answer.Unjudged {
		r.Can = readers.Perhaps
		list = append(list, r)
	}
	return list, !complete
}

// expectedCopies returns, by source, the copies that the audiences call for in the places that could not be read.
func (b *builder) expectedCopies() map[object.Key][]Copy {
	expected := map[object.Key][]Copy{}
	add := func(id cluster.ID, target audience.Target) {
		isUnread := func(kind kinds.Kind) bool { return !b.survey.HasRead(id, kind.ID, target.Name) }
		if !slices.ContainsFunc(b.hub.SharedKinds(), isUnread) {
			return
		}
		for step := range copies.AtRest(b.World).Steps(target) {
			if step.Share != nil && isUnread(b.World.Kinds[step.Key.Kind]) {
				expected[step.Source] = append(expected[step.Source], Copy{Cluster: id, Namespace: target.Name, Name: step.Key.Name, State: rotation.Unknown})
			}
		}
	}
	for name := range b.World.Hub.Namespaces {
		if !b.shows(name) {
			continue
		}
		target := audience.TargetOf(b.World, b.World.Hub, name)
		add(cluster.Hub, target)
		if len(target.Chain) > 0 {
			members, _ := b.World.MembersOf(target.Chain)
			for _, id := range members {
				add(id, target.InAnyCluster())
			}
		}
	}
	return expected
}
