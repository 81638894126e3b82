package inventory

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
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
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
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
			b.noteDoubts(s, b.known(key))
		}
	}
	slices.SortFunc(b.report.Sources, func(a, b Source) int { return cmp.Compare(a.Label, b.Label) })

	b.noteUnlistedSources()
	if b.query.OlderThan > 0 {
		b.report.OlderThan = text.Span(b.query.OlderThan)
	}
	if mayBeOlder > 0 {
		b.report.Caveats = append(b.report.Caveats, fmt.Sprintf(
			"Of the sources that are left out, %d may be older than %s all the same, since Allotment met their content already made.", mayBeOlder, b.report.OlderThan))
	}
}

// describe puts together what is known of a source. expected has its copies in the places that could not be read.
func (b *builder) describe(key object.Key, k *knownSource, expected []Copy) Source {
	now := b.report.MadeAt
	for _, c := range b.users[key].Copies {
		if c.State == rotation.Retained && b.shows(c.Namespace) {
			k.noteCopySince(c.ChangedAt)
		}
	}
	l, ready := k.lifetime(now), b.readyOf(key, k)
	// The message of a source from above may name other teams, and a team's report is handed to that team.
	isFromAbove := !b.shows(key.Namespace)
	if isFromAbove {
		ready.Message = ""
	}
	s := Source{
		Label: b.Label(key), Kind: b.World.Kinds[key.Kind].GVK.Kind, Namespace: key.Namespace, Name: key.Name, Reason: ready.Reason, Message: ready.Message,
		ChangedAt: age.TimeOf(l.ChangedAt), MayBeOlder: l.MayBeOlder, OverdueAt: age.TimeOf(l.OverdueAt),
		ExpiresAt: age.TimeOf(l.ExpiresAt), ExpiresBy: string(l.ExpiresBy),
		Copies: []Copy{}, OldWorkloads: []usage.Workload{}, key: key, lifetime: l,
		isGone: k.read == nil && b.couldRead(key), isFromAbove: isFromAbove,
	}
	if k.read != nil {
		s.Role = k.read.Role
	} else if k.delivery != nil {
		s.Role = k.delivery.Status.Role
	}
	if !s.isGone {
		s.Readers, s.ReadersUnknown = b.readersOf(cluster.Hub, key)
	}
	b.addUsage(&s, expected)
	s.EarlierExpiresAt = b.earliestEndHeld(s)
	// Without an audience, nothing says where else the copies are.
	if src := b.World.Sources.ByKey[key]; (src == nil || src.Invalid != "") && !b.couldRead(key) && b.deliveriesRead.Has(key.Namespace) {
		s.CopiesUnknown = true
		s.WorkloadsUnknown = key.Kind.HasKeys()
	}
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
			// An invalid source gives its copies nothing, so one that is older than the content cannot have it.
			if s.Reason == v1alpha1.ReasonInvalidSource && !s.MayBeOlder && c.ChangedAt.Before(s.ChangedAt) {
				c.State = rotation.Old
			}
		}
		if b.shows(c.Namespace) {
			s.Copies = append(s.Copies, Copy{Cluster: c.Cluster, Namespace: c.Namespace, Name: c.Name, State: c.State, since: world.StampOf(c.ChangedAt)})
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

// earliestEndHeld returns the first end among the earlier contents that a copy or a workload in the report may have.
func (b *builder) earliestEndHeld(s Source) (end time.Time) {
	if len(s.lifetime.Earlier) == 0 {
		return end
	}
	consider := func(since time.Time) {
		if at := age.EarliestEndSince(s.lifetime, since); end.IsZero() || (!at.IsZero() && at.Before(end)) {
			end = at
		}
	}
	// A copy in a shut wave gets the stable content even after the source has moved on.
	lastReplaced := s.lifetime.Earlier[len(s.lifetime.Earlier)-1].ReplacedAt.Time
	for _, c := range s.Copies {
		if c.isOld() {
			consider(c.since.Time())
			consider(lastReplaced)
		}
	}
	for _, w := range s.OldWorkloads {
		// A pod reads its copy, which gets a new content only some time after the source does.
		consider(w.Since.Add(-b.World.Rules.Margin()))
		if w.RestartFor != 0 && !w.RestartFor.Time().Before(lastReplaced) && !lastReplaced.Before(s.ChangedAt) {
			consider(lastReplaced)
		}
	}
	return end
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
