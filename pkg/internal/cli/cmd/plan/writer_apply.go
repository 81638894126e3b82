package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/internal/cli/simulate"
	"github.com/allotment-dev/allotment/pkg/internal/decide"
	"github.com/allotment-dev/allotment/pkg/internal/model/cluster"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// reasonNotWritten is that of a Problem with a manifest whose controller would leave its Secret as it is.
const reasonNotWritten = "SecretNotWritten"

func secretKey(namespace, name string) object.Key {
	return object.Key{Kind: kinds.Secrets, Namespace: namespace, Name: name}
}

// writers returns the secretWriter before and after the change. old is nil if there is no live one that can be
// understood, and next is nil unless the manifest is that of a secretWriter.
func (c *manifestChange) writers() (old, next secretWriter) {
	result, is := c.result.(*unstructured.Unstructured)
	if c.writer == nil || !is {
		return nil, nil
	}
	if live, is := c.old.(*unstructured.Unstructured); is {
		if w, err := c.writer.read(live); err == nil {
			old = w
		}
	}
	next, _ = c.writer.read(result) // The manifest has been checked, and the rest is what the server has accepted.
	return old, next
}

// judgeWriter adds what a change means for the sources that a secretWriter has written so far.
func (s *applier) judgeWriter(impact *simulate.Impact, c *manifestChange) {
	old, next := c.writers()
	deleted := s.replacedSources(c, next)
	for _, key := range deleted {
		impact.Mark(simulate.Removes)
		impact.AddDetail(s.Label(key) + " is deleted, since it is no longer the target")
	}
	if old == nil {
		return
	}
	if key := secretKey(c.GetNamespace(), old.secretName()); key.Name != next.secretName() && s.HadSource(key) && !slices.Contains(deleted, key) {
		s.Warn("%s%s, since %s names another Secret", s.Label(key), staysBehind, c.label())
	}
	if ownsSecret(next) && !ownsSecret(old) {
		impact.Mark(simulate.Unprotects)
		impact.AddDetail("its Secret will be deleted with it")
	}
}

const staysBehind = " stays, and is no longer renewed"

// ownsSecret is false for a Certificate, where a flag of cert-manager decides that.
func ownsSecret(w secretWriter) bool {
	e, is := w.(*externalSecret)
	return is && e.policy() == createOwned && e.secretName() != ""
}

// replacedSources returns the sources that an ExternalSecret has made under another name. Its controller deletes those.
func (s *applier) replacedSources(c *manifestChange, next secretWriter) []object.Key {
	if !ownsSecret(next) {
		return nil
	}
	owned := slices.Clone(s.owned[owner{c.writer.GroupKind, c.GetNamespace(), c.GetName()}])
	return slices.DeleteFunc(owned, func(key object.Key) bool { return key.Kind != kinds.Secrets || key.Name == next.secretName() })
}

// writeForeignSecrets gives each secretWriter in the files the Secret that its controller would write.
func (s *applier) writeForeignSecrets(ctx context.Context, all []*manifestChange) error {
	inFiles := map[object.Key]*corev1.Secret{}
	for _, c := range all {
		if secret, is := c.result.(*corev1.Secret); is {
			inFiles[object.KeyOf(kinds.Secrets, secret)] = secret
		}
	}
	for _, c := range all {
		old, next := c.writers()
		if next == nil || next.secretName() == "" {
			continue
		}
		// A controller also acts for an object that has not changed, if its Secret is deleted or appears.
		key := secretKey(c.GetNamespace(), next.secretName())
		appears := inFiles[key] != nil && !s.HadSource(key)
		if c.action == decide.None && !c.unread && !s.IsDeleted(key) && !appears {
			continue
		}
		d, err := s.startDraft(ctx, key, inFiles[key], old)
		if err != nil {
			return fmt.Errorf("%s: %s: %w", c.Where, c.label(), err)
		}
		for _, replaced := range s.replacedSources(c, next) {
			s.DeleteObject(replaced)
		}
		s.finishDraft(c, d, next.write(d, old))
	}
	return nil
}

// startDraft starts from the Secret as the rest of the change leaves it. applied is nil unless it is in the files.
func (s *applier) startDraft(ctx context.Context, key object.Key, applied *corev1.Secret, old secretWriter) (d *draft, err error) {
	live, replaced := applied, (*corev1.Secret)(nil)
	if live == nil {
		live, err = s.storedSecret(ctx, key.Namespace, key.Name)
	}
	switch {
	case err != nil:
	case s.IsDeleted(key):
		live, replaced = nil, live
	case live == nil && old != nil && old.secretName() != "":
		replaced, err = s.storedSecret(ctx, key.Namespace, old.secretName())
	}
	return newDraft(key.Namespace, key.Name, s.World.Rules.RoleLabel, live, replaced), err
}

// storedSecret returns nil for a Secret that the hub does not have.
func (s *applier) storedSecret(ctx context.Context, namespace, name string) (*corev1.Secret, error) {
	secret, err := s.hub.Secrets.Get(ctx, namespace, name)
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return secret, nil
}

func (s *applier) finishDraft(c *manifestChange, d *draft, whyNot string) {
	key := object.KeyOf(kinds.Secrets, d.Secret)
	if s.HubView().Lookup(key).IsCopy(s.HubView().HubID) {
		whyNot = "that is a copy, whose edits are undone; give the Secret another name"
	}
	if whyNot = cmp.Or(whyNot, d.whyRefused()); whyNot != "" {
		s.NoteProblem(cluster.Hub, key.Namespace, condition.New(reasonNotWritten, "%s %q does not change Secret %q: %s", c.GetKind(), c.GetName(), key.Name, whyNot))
		return
	}
	if len(d.unknown) > 0 {
		s.NoteNotJudged(c.Where, c.label(), strings.Join(d.unknown, "; "))
	}
	if d.abandoned {
		return
	}
	if d.guessed {
		s.MarkUnknown(key, "the controller of "+c.label()+" makes them")
	}
	s.NoteNewKeys(key, sets.KeySet(d.Data).Delete(d.earlierKeys...))
	s.SetObject(s.World.Kinds[kinds.Secrets], d.Secret)
}
