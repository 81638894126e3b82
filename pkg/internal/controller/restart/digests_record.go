package restart

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/client/kube"
	"github.com/allotment-dev/allotment/pkg/internal/decide/rotation"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// This file keeps a digester's memory and the Secret in its namespace in step.

type secretWriter interface {
	Create(context.Context, *corev1.Secret) (*corev1.Secret, error)
	Update(context.Context, *corev1.Secret) (*corev1.Secret, error)
	Delete(ctx context.Context, namespace, name string, uid types.UID, version string) error
}

var recordName = object.Name{Kind: kinds.Secrets, Name: rotation.DigestsName}

// load takes over a record that somebody else has written: an earlier leader, a second hub, or a restore. If the record
// has been deleted or damaged, what is in memory is stored again.
func (d *digester) load(ctx context.Context, c foreignCluster, wanted sets.Set[object.Name], now time.Time) error {
	obj, written, err := d.readIfWritten(ctx, c, recordName)
	if !written {
		return err
	}
	d.record, d.unsaved = nil, true
	secret, exists := obj.(*corev1.Secret)
	if !exists {
		return nil
	}
	d.noteRecord(secret)
	stored, isWhole := rotation.ReadDigests(secret, now)
	if !isWhole {
		return nil
	}
	d.salt, d.unsaved = stored.Salt, false
	clear(d.histories)
	for name := range wanted {
		if history := stored.Of(name); history != nil {
			d.histories[name] = history
			d.reads[name] = lastRead{}
		} else {
			d.drop(c, name)
		}
	}
	return nil
}

func (d *digester) noteRecord(stored *corev1.Secret) {
	d.record = &corev1.Secret{ObjectMeta: metav1.ObjectMeta{UID: stored.UID, ResourceVersion: stored.ResourceVersion}, Type: stored.Type}
	d.reads[recordName] = lastRead{d.reads[recordName].sighting, stored.ResourceVersion}
}

func (d *digester) save(ctx context.Context, c foreignCluster) error {
	if !d.unsaved {
		return nil
	}
	digests := rotation.NewDigests(d.salt)
	for name, history := range d.histories {
		digests.Objects[rotation.DigestsEntry(name)] = history
	}
	next, send := digests.Secret(d.namespace), c.Secrets().Create
	if d.record != nil {
		if d.record.Type != next.Type {
			return apierrors.NewBadRequest("a Secret of another type has that name")
		}
		next.UID, next.ResourceVersion, send = d.record.UID, d.record.ResourceVersion, c.Secrets().Update
	}
	stored, err := send(ctx, next)
	switch {
	case err == nil:
		d.noteRecord(stored)
		d.unsaved = false
	case kube.LostRace(err), d.record != nil && apierrors.IsNotFound(err):
		// The watch is about to show the other write, and the record is then loaded again.
		return nil
	}
	return err
}

// close is for a namespace in which no workload has restart-any any more. It deletes the record.
func (d *digester) close(ctx context.Context, c foreignCluster) error {
	for name := range d.reads {
		d.drop(c, name)
	}
	if d.record == nil || d.record.Type != v1alpha1.SecretTypeDigests {
		return nil
	}
	err := c.Secrets().Delete(ctx, d.namespace, rotation.DigestsName, d.record.UID, "")
	if apierrors.IsNotFound(err) || apierrors.IsConflict(err) {
		return nil
	}
	return err
}
