package rotation

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/world"
)

// foreignSecret is a Secret together with what the API server notes about the writes to it.
type foreignSecret struct {
	*corev1.Secret
	owners    map[string]string
	writtenAt map[string]time.Time
}

func newForeignSecret(at time.Time, data map[string]string) *foreignSecret {
	s := &foreignSecret{&corev1.Secret{Data: map[string][]byte{}}, map[string]string{}, map[string]time.Time{}}
	s.CreationTimestamp = metav1.NewTime(at.Truncate(time.Second))
	for key, value := range data {
		s.set("creator", key, value, at)
	}
	return s
}

func (s *foreignSecret) set(manager, key, value string, at time.Time) {
	s.Data[key], s.owners[key] = []byte(value), manager
	s.touch(manager, at)
}

func (s *foreignSecret) remove(key string) {
	delete(s.Data, key)
	delete(s.owners, key)
}

// touch is a write of metadata, which moves the time of all that the manager owns.
func (s *foreignSecret) touch(manager string, at time.Time) {
	s.writtenAt[manager] = at.Truncate(time.Second)
}

func (s *foreignSecret) readInto(h *KeyHistory, at time.Time) *KeyHistory {
	s.ManagedFields = nil
	for key, manager := range s.owners {
		s.ManagedFields = append(s.ManagedFields, metav1.ManagedFieldsEntry{
			Manager: manager, Time: &metav1.Time{Time: s.writtenAt[manager]}, FieldsV1: metav1.NewFieldsV1(fmt.Sprintf(`{"f:data": {"f:%s": {}}}`, key)),
		})
	}
	return h.With(kinds.WithKeys(kinds.Secrets), s.Secret, "salt", at)
}

func readingKeys(keys ...string) Use {
	return Use{Name: secret("db"), Reading: Reading{Once: true, Variable: true, Required: true}, Keys: keys}
}

func TestWhenAForeignKeyLastChanged(t *testing.T) {
	hour, created := now.Add(time.Hour), world.Stamps{ChangedAt: world.StampOf(now)}
	byHour := func(change world.ContentChange) world.Stamps {
		return world.Stamps{ChangedAt: world.StampOf(hour.Add(time.Second)), Change: change}
	}
	atRead := func(change world.ContentChange) world.Stamps {
		return world.Stamps{ChangedAt: world.StampOf(hour.Add(time.Hour)), Change: change}
	}
	same := map[string]string{"a": "1", "b": "1"}
	for name, c := range map[string]struct {
		edit         func(*foreignSecret)
		seen, unseen world.Stamps
	}{
		"nothing":                    {func(*foreignSecret) {}, created, created},
		"its value":                  {func(s *foreignSecret) { s.set("kubectl", "a", "2", hour) }, byHour(world.Updated), byHour(world.Written)},
		"another key, by another":    {func(s *foreignSecret) { s.set("kubectl", "b", "2", hour) }, created, created},
		"metadata, by its owner":     {func(s *foreignSecret) { s.touch("creator", hour) }, created, byHour(world.Written)},
		"its removal":                {func(s *foreignSecret) { s.remove("a") }, atRead(world.Updated), created},
		"managedFields are stripped": {func(s *foreignSecret) { s.owners, s.Data["a"] = nil, []byte("2") }, atRead(world.Updated), atRead(world.Written)},
		"a time in the future":       {func(s *foreignSecret) { s.set("kubectl", "a", "2", hour.AddDate(1, 0, 0)) }, atRead(world.Updated), atRead(world.Written)},
		"made again as it was":       {func(s *foreignSecret) { *s = *newForeignSecret(hour, same) }, created, world.Stamps{ChangedAt: world.StampOf(hour)}},
		"restored with other content": {func(s *foreignSecret) {
			*s = *newForeignSecret(now.Add(-time.Hour), map[string]string{"a": "0"})
			s.CreationTimestamp = metav1.NewTime(hour)
		}, byHour(world.Updated), world.Stamps{ChangedAt: world.StampOf(hour)}},
	} {
		s := newForeignSecret(now, same)
		before := s.readInto(nil, now)
		c.edit(s)
		if got := s.readInto(before, hour.Add(time.Hour)).For(readingKeys("a")); got != c.seen {
			t.Errorf("%s: with the earlier digests, got %+v, want %+v", name, got, c.seen)
		}
		if got := s.readInto(nil, hour.Add(time.Hour)).For(readingKeys("a")); got != c.unseen {
			t.Errorf("%s: without them, got %+v, want %+v", name, got, c.unseen)
		}
	}
}

func TestReturnOfAMissingObjectMattersOnlyWhereItIsOptional(t *testing.T) {
	data, hour := map[string]string{"a": "1"}, now.Add(time.Hour)
	back := newForeignSecret(hour, data).readInto(newForeignSecret(now, data).readInto(nil, now).WithoutObject(), hour)
	optional := readingKeys("a")
	optional.Required = false
	if required, optional := back.For(readingKeys("a")).ChangedAt.Time(), back.For(optional).ChangedAt.Time(); !required.Equal(now) || optional.Before(hour) {
		t.Errorf("it changed at %v where it is required, and at %v where it is optional", required, optional)
	}
}

// Each history has random writes, reads by the controller, and new leaders that know only what was stored. A value
// never comes back, since a change that is undone between two reads cannot be seen.
func TestRandomWritesMoveTheStampsOfExactlyTheChangedKeys(t *testing.T) {
	for seed := range *histories {
		rng, at := rand.New(rand.NewPCG(uint64(seed), 1)), now
		keyCount := pick(rng, 3, 3*maxRemovedKeys)
		s := newForeignSecret(at, map[string]string{"0": "first", "1": "first"})
		history, seen, changedAt := s.readInto(nil, at), maps.Clone(s.Data), map[string]time.Time{}
		for step := range 400 {
			at = at.Add(time.Duration(1+rng.IntN(1500)) * time.Millisecond)
			key, manager := strconv.Itoa(rng.IntN(keyCount)), pick(rng, "creator", "kubectl", "operator")
			switch rng.IntN(5) {
			case 0:
				s.set(manager, key, strconv.Itoa(step), at)
				changedAt[key] = at
			case 1:
				if s.Data[key] != nil {
					s.remove(key)
					changedAt[key] = at
				}
			case 2:
				s.touch(manager, at)
			case 3:
				history = storeAndLoad(t, history, at)
			default:
				next := s.readInto(history, at)
				for i := range keyCount {
					key := strconv.Itoa(i)
					before, after := history.For(readingKeys(key)).ChangedAt, next.For(readingKeys(key)).ChangedAt
					changed, mayBeMerged := !bytes.Equal(seen[key], s.Data[key]), s.Data[key] == nil && keyCount > maxRemovedKeys
					missed := changed && (after <= before || after.Time().Before(changedAt[key]) || next.For(readingKeys()).ChangedAt < after)
					if missed || after < before || (!changed && !mayBeMerged && after != before) {
						t.Fatalf("seed %d, step %d: the stamp of key %s went from %v to %v; it changed: %t, at %v", seed, step, key, before, after, changed, changedAt[key])
					}
				}
				history, seen = next, maps.Clone(s.Data)
			}
		}
		if len(history.Keys) > len(seen)+maxRemovedKeys {
			t.Fatalf("seed %d: %d keys are kept of %d", seed, len(history.Keys), len(seen))
		}
	}
}

func storeAndLoad(t *testing.T, history *KeyHistory, at time.Time) *KeyHistory {
	t.Helper()
	digests := NewDigests("salt")
	digests.Objects[DigestsEntry(secret("db"))] = history
	loaded, isWhole := ReadDigests(digests.Secret("apps"), at)
	if !isWhole || !loaded.Of(secret("db")).Equal(history) {
		t.Fatalf("stored %+v, and loaded %+v", history, loaded.Of(secret("db")))
	}
	return loaded.Of(secret("db"))
}

func TestDamagedDigestsAreNotUsed(t *testing.T) {
	for _, text := range []string{``, `{}`, `{"salt": "s", "objects": null}`, `{"salt": "s", "objects": {"secrets/db": null}}`, `{"salt": "s", "objects": {"secrets/db": {"others": {"at": 99999999999999}}}}`} {
		if _, isWhole := ReadDigests(&corev1.Secret{Type: v1alpha1.SecretTypeDigests, Data: map[string][]byte{digestsKey: []byte(text)}}, now); isWhole {
			t.Errorf("%q counts as whole", text)
		}
	}
}
