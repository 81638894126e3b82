package search

import (
	"context"
	"sync"
	"sync/atomic"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/object"
)

// scan is the search of one cluster. Of the objects that it reads, it keeps only where they have the value.
type scan struct {
	Request
	*cluster
	progress *progress
	objects  atomic.Int64
	// lacksNamespace says that Namespace certainly does not exist here.
	lacksNamespace bool

	// namespaces are read only once a list of the whole cluster is refused.
	namespacesOnce   sync.Once
	namespaces       []string
	hasAllNamespaces bool

	// lock guards the fields below while lists are read.
	lock    sync.Mutex
	holders map[object.Key]*holder
	gaps    []Gap
	notes   []string
	// claimants are the running pods that have each claim. They are kept only if a Secret has the value.
	claimants      map[types.NamespacedName][]Reader
	secretHasValue bool
}

// holder is an object that has the value.
type holder struct {
	uid, controller types.UID
	findings        []Finding
	// running is set for a pod that has not finished.
	running *Reader
}

func newScan(r Request, c *cluster, counter *progress) *scan {
	return &scan{Request: r, cluster: c, progress: counter, holders: map[object.Key]*holder{}, claimants: map[types.NamespacedName][]Reader{}}
}

func (s *scan) run(ctx context.Context) {
	if s.Namespace != "" {
		_, err := s.logins[0].Namespaces.Get(ctx, "", s.Namespace)
		s.lacksNamespace = apierrors.IsNotFound(err)
	}
	read := func(k kind) { s.readKind(ctx, k) }
	inParallel(kindsAtOnce, dataKinds, read)
	inParallel(kindsAtOnce, podKinds, read)
	s.addReadersOfVolumes(ctx)
	s.addReadersOfTemplates()
}

func (s *scan) addGaps(gaps ...Gap) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.gaps = append(s.gaps, gaps...)
}

// examine may be given an object twice, if one login's list breaks off and another's begins again.
func (s *scan) examine(k kind, obj kinds.Object) {
	defer s.progress.add(0, 1)
	whole := Place{Cluster: s.name(), Namespace: obj.GetNamespace(), Kind: k.Kind, Name: obj.GetName()}
	var findings []Finding
	err := eachPlace(obj, func(field, key string, data []byte) {
		place := whole
		place.Field, place.Key = field, key
		if form, err := s.Value.In(data); form != "" {
			findings = append(findings, Finding{Place: place, Form: form, Note: noteOn(obj), Pods: []Reader{}, uid: obj.GetUID()})
		} else if err != nil {
			s.addGaps(Gap{Place: place, Message: err.Error()})
		}
	})
	if err != nil {
		s.addGaps(Gap{Place: whole, Message: err.Error()})
	}

	s.lock.Lock()
	defer s.lock.Unlock()
	key := object.KeyOf(k.id(), obj)
	if len(findings) > 0 {
		controller := ptr.Deref(metav1.GetControllerOfNoCopy(obj), metav1.OwnerReference{})
		s.holders[key] = &holder{uid: obj.GetUID(), controller: controller.UID, findings: findings}
		s.secretHasValue = s.secretHasValue || key.Kind == kinds.Secrets
	}
	if pod, ok := obj.(*corev1.Pod); ok {
		s.addPod(key, pod)
	}
}

// noteOn explains an object that nobody has written by hand, and that may bring the value back.
func noteOn(obj kinds.Object) string {
	switch o := obj.(type) {
	case *corev1.Secret:
		if o.Type == v1alpha1.SecretTypeRotation {
			return "a rotation's record, which keeps the stable content until the last wave has passed"
		}
	case *appsv1.ReplicaSet:
		if ptr.Deref(o.Spec.Replicas, 1) == 0 && metav1.GetControllerOfNoCopy(o) != nil {
			return "a revision without pods, which a rollback would bring back"
		}
	}
	if obj.GetLabels()["owner"] == "helm" {
		return "Helm's record of a release, which a rollback would bring back"
	}
	return ""
}
