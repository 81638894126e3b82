package member

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/controller/loop"
	"github.com/allotment-dev/allotment/pkg/internal/deliver"
	"github.com/allotment-dev/allotment/pkg/internal/kube"
	"github.com/allotment-dev/allotment/pkg/internal/kubeconfig"
	"github.com/allotment-dev/allotment/pkg/internal/metrics"
	"github.com/allotment-dev/allotment/pkg/internal/observe"
	"github.com/allotment-dev/allotment/pkg/internal/plan"
	"github.com/allotment-dev/allotment/pkg/internal/text"
)

const (
	probeEvery   = 5 * time.Second
	probeTimeout = 5 * time.Second
)

// link is the connection to one member. When a probe fails it drops all that it knew of
// the member; when one passes again it reads the member anew, and only the difference is written.
type link struct {
	*reconciler
	name      string
	uid       types.UID
	deliverer *deliver.Deliverer

	kubeconfig []byte
	client     *kube.Client
	version    string
	// joined is the hub's name and the cluster's UID while the member is online.
	joined identity
	leave  context.CancelFunc
}

type identity struct{ hub, cluster string }

func (l *link) run(ctx context.Context, poke observe.Signal) {
	log := logr.FromContextOrDiscard(ctx).WithValues("member", l.name)
	ctx = logr.NewContext(ctx, log)
	var stop func()
	l.deliverer, stop = l.Fleet.Add(ctx, l.name)
	defer stop()
	defer metrics.MemberReady.DeleteLabelValues(l.name)
	for ctx.Err() == nil {
		// An error is the hub's, and says nothing about the member.
		if err := l.tend(ctx); err != nil && ctx.Err() == nil && !apierrors.IsConflict(err) {
			log.Error(err, "Cannot look after a member")
		}
		select {
		case <-ctx.Done():
		case <-poke:
		case <-time.After(probeEvery):
		}
	}
}

func (l *link) object() (m *v1alpha1.MemberCluster) {
	l.View.Read(func(w *plan.World) {
		if member := w.Members[l.name]; member != nil && member.UID == l.uid {
			m = member.MemberCluster
		}
	})
	return m
}

func (l *link) tend(ctx context.Context) error {
	m := l.object()
	if m == nil {
		return nil
	}
	state, err := l.connect(ctx, m)
	if err != nil || ctx.Err() != nil {
		return err
	}
	ready := 0.0
	if state.Exists() {
		l.disconnect(m, state)
	} else {
		ready, state = 1, plan.Problem{Reason: v1alpha1.ReasonConnected, Message: "The member answers"}
	}
	metrics.MemberReady.WithLabelValues(l.name).Set(ready)
	return l.report(ctx, m.Generation, state)
}

// connect brings the member online, or says why it cannot be.
func (l *link) connect(ctx context.Context, m *v1alpha1.MemberCluster) (plan.Problem, error) {
	data, problem, err := kubeconfig.Fetch(ctx, l.Client, l.View.Rules().Garden, m)
	if err != nil || problem.Exists() {
		return problem, err
	}
	if l.client == nil || !bytes.Equal(data, l.kubeconfig) {
		client, problem := kubeconfig.Client(data, l.allowUnsafe)
		if problem.Exists() {
			return problem, nil
		}
		if l.leave != nil {
			l.disconnect(m, plan.Problem{})
		}
		l.kubeconfig, l.client = data, client
	}
	cluster, err := l.probe(ctx)
	if err != nil && l.leave != nil {
		cluster, err = l.probe(ctx) // Going offline costs a full read, so one bad moment is not enough.
	}
	if err != nil {
		return unreachable(err), nil
	}
	id, problem, err := l.claim(ctx, m, cluster)
	if err != nil || problem.Exists() || (l.leave != nil && id == l.joined) {
		return problem, err
	}
	if l.leave != nil {
		l.disconnect(m, plan.Problem{})
	}
	ctx, l.leave = context.WithCancel(ctx)
	site, err := l.View.Join(ctx, l.name, id.hub, l.client)
	if err != nil {
		return unreachable(err), nil
	}
	l.joined = id
	l.deliverer.Connect(site)
	l.View.SetOnline(m, site)
	return plan.Problem{}, nil
}

func (l *link) disconnect(m *v1alpha1.MemberCluster, why plan.Problem) {
	l.View.SetOffline(m, why)
	l.deliverer.Connect(nil)
	if l.leave != nil {
		l.leave()
		l.leave = nil
	}
}

// probe returns the UID of the member's kube-system, which tells one cluster from another.
func (l *link) probe(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	system, err := l.client.Namespaces.Get(ctx, "", metav1.NamespaceSystem)
	if err != nil {
		return "", err
	}
	version, err := l.client.Version(ctx)
	l.version = cmp.Or(text.Line(version, 64), l.version)
	return string(system.UID), err
}

func unreachable(err error) plan.Problem {
	switch {
	case apierrors.IsUnauthorized(err):
		return plan.Problem{Reason: v1alpha1.ReasonUnauthorized, Message: "The member refuses the login; put a valid credential in the kubeconfig"}
	case apierrors.IsForbidden(err):
		return plan.Problem{Reason: v1alpha1.ReasonUnauthorized, Message: "The hub lacks a right in the member; apply the output of `allotment member-rbac` there: " + text.Line(kube.Cause(err), 300)}
	default:
		return plan.Problem{Reason: v1alpha1.ReasonUnreachable, Message: "The member fails its health probe; check the kubeconfig's server and the network, or delete the MemberCluster to let go of it: " + text.Line(kube.Cause(err), 300)}
	}
}

// claim records which cluster the member is, unless that is the hub or another member's.
// The record outlasts an outage and a restart, so a second registration never gets a turn.
func (l *link) claim(ctx context.Context, m *v1alpha1.MemberCluster, cluster string) (identity, plan.Problem, error) {
	l.claiming.Lock()
	defer l.claiming.Unlock()
	var hub, rival string
	mine := m.Annotations[v1alpha1.AnnotationClusterUID] == cluster
	l.View.Read(func(w *plan.World) {
		if system := w.Hub.Namespaces[metav1.NamespaceSystem]; system != nil {
			hub = string(system.UID)
		}
		for name, other := range w.Members {
			older := cmp.Or(other.CreationTimestamp.Compare(m.CreationTimestamp.Time), cmp.Compare(name, m.Name)) < 0
			if name != m.Name && other.Annotations[v1alpha1.AnnotationClusterUID] == cluster && (!mine || older) && (rival == "" || name < rival) {
				rival = name
			}
		}
	})
	id := identity{cmp.Or(m.Annotations[v1alpha1.AnnotationHub], hub), cluster}
	switch {
	case hub == "":
		return id, plan.Problem{}, fmt.Errorf("the hub has no namespace %s to be known by", metav1.NamespaceSystem)
	case cluster == hub:
		return id, plan.Problem{Reason: v1alpha1.ReasonMemberIsHub, Message: "The kubeconfig leads to the hub itself; delete the MemberCluster, or correct the kubeconfig"}, nil
	case rival != "":
		return id, plan.Problem{Reason: v1alpha1.ReasonDuplicateMember, Message: fmt.Sprintf("The cluster is registered as MemberCluster %q already; delete one of the two", rival)}, nil
	case mine && m.Annotations[v1alpha1.AnnotationHub] != "":
		return id, plan.Problem{}, nil
	}
	patch := kube.PatchFor(m.UID, m.ResourceVersion)
	patch.Metadata.Annotations = map[string]*string{v1alpha1.AnnotationHub: &id.hub, v1alpha1.AnnotationClusterUID: &id.cluster}
	stored, err := l.Client.Members.Patch(ctx, "", m.Name, patch)
	if err == nil {
		l.View.WroteMember(stored)
	}
	return id, plan.Problem{}, err
}

func (l *link) report(ctx context.Context, generation int64, state plan.Problem) error {
	m := l.object()
	if m == nil {
		return nil
	}
	next := m.DeepCopy()
	next.Status.ObservedGeneration, next.Status.Version = generation, cmp.Or(l.version, m.Status.Version)
	loop.SetReady(&next.Status.Conditions, generation, state, v1alpha1.ReasonConnected)
	if equality.Semantic.DeepEqual(m.Status, next.Status) {
		return nil
	}
	stored, err := l.Client.Members.UpdateStatus(ctx, next)
	if err != nil {
		return err
	}
	l.View.WroteMember(stored)
	logr.FromContextOrDiscard(ctx).Info("A member's state has changed", "reason", state.Reason, "cause", state.Message)
	if about := loop.About("MemberCluster", m); state.Reason == v1alpha1.ReasonConnected {
		l.Events.Note(about, state.Reason, state.Message)
	} else {
		l.Events.Warn(about, state)
	}
	return nil
}
