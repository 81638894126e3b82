package join

import (
	"context"
	"errors"
	"fmt"
	"path"
	"time"

	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/settings"
)

const (
	pollEvery = 100 * time.Millisecond
	// probeCycle is how long the hub may take to try a changed kubeconfig: the wait for its next probe, and that probe's time-out.
	probeCycle = 12 * time.Second
)

// request says which cluster is to join, and what the hub does there.
type request struct {
	Name   string
	Labels map[string]string
	// Hub and Member act with the user's rights.
	Hub, Member client.Client
	// Address is how the user reaches the member. Server, if it is set, is where the hub reaches it instead.
	Address *clientcmdapi.Cluster
	Server  string

	Settings *settings.Rules
	Kinds    []kinds.ID
	Rights   []rbacv1.PolicyRule
	// TokenTTL is nil if the choice of an earlier run is to be kept. Zero asks for the permanent token.
	TokenTTL *time.Duration
	DryRun   bool
	// Timeout is how long to wait for the hub to connect. Zero does not wait.
	Timeout time.Duration
}

// clusterClient is the client for the hub or for the member, and the word that names it in the report.
type clusterClient struct {
	client.Client
	name string
}

type joiner struct {
	request
	hub, member clusterClient
	report      Report
	// ttl is the lifetime of the bound token that the hub is to have, or zero for the permanent token.
	ttl time.Duration
	// kubeconfigChanged says that this run has replaced the member's kubeconfig.
	kubeconfigChanged bool
}

// joinMember returns a report even if it fails, with the steps that were done until then.
func joinMember(ctx context.Context, r request) (Report, error) {
	if r.DryRun {
		r.Hub, r.Member = client.NewDryRunClient(r.Hub), client.NewDryRunClient(r.Member)
	}
	j := &joiner{request: r, hub: clusterClient{r.Hub, "hub"}, member: clusterClient{r.Member, "member"}, report: Report{Member: r.Name, DryRun: r.DryRun}}
	err := j.run(ctx)
	if err != nil && !r.DryRun && len(j.report.Steps) > 0 {
		err = fmt.Errorf("%w; what is listed above is done, and the same command finishes the rest", err)
	}
	return j.report, err
}

func (j *joiner) run(ctx context.Context) error {
	found, err := j.readRegistration(ctx)
	if err != nil {
		return err
	}
	if j.ttl = found.ttl; j.TokenTTL != nil {
		j.ttl = *j.TokenTTL
	}
	if err := j.ensureAccount(ctx); err != nil {
		return err
	}
	// The guards come before the hub knows the member, so that no copy is ever without them.
	if err := j.ensureGuards(ctx, found.hubID); err != nil {
		return err
	}
	token, err := j.obtainToken(ctx, found)
	if err != nil {
		return err
	}
	if err := j.register(ctx, found, token); err != nil {
		return err
	}
	if !j.DryRun && j.Timeout != 0 {
		if err := j.awaitReady(ctx); err != nil {
			return err
		}
	}
	// The token that the hub had before ends last, so that a switch causes no outage.
	if err := j.retireOtherToken(ctx, found.hubID); err != nil {
		return err
	}
	return j.finishSwitch(ctx, found)
}

func (c clusterClient) stepFor(obj client.Object) (Step, error) {
	kind, err := c.GroupVersionKindFor(obj)
	return Step{Cluster: c.name, Kind: kind.Kind, Name: path.Join(obj.GetNamespace(), obj.GetName())}, err
}

// remove deletes an object in the member, and records that. It makes no write if there is no such object.
func (j *joiner) remove(ctx context.Context, obj client.Object) error {
	step, err := j.member.stepFor(obj)
	if err != nil {
		return err
	}
	if err = j.member.Get(ctx, client.ObjectKeyFromObject(obj), obj); err == nil {
		err = j.member.Delete(ctx, obj)
	}
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("%s %s in the member: %w", step.Kind, step.Name, err)
	}
	step.Result = resultDeleted
	j.report.Steps = append(j.report.Steps, step)
	return nil
}

// ensure creates or corrects one object, and records that. change is called once obj has been filled with
// the stored object, if there is one.
func (j *joiner) ensure(ctx context.Context, in clusterClient, obj client.Object, change func()) error {
	step, err := in.stepFor(obj)
	if err != nil {
		return err
	}
	// The controller writes the MemberCluster's status, and a renewed token, at any time.
	err = retry.RetryOnConflict(retry.DefaultRetry, func() (err error) {
		step.Result, err = controllerutil.CreateOrUpdate(ctx, in, obj, func() error { change(); return nil })
		return err
	})
	// The server cannot judge an object in a namespace that the same dry run has only pretended to make.
	inPretendedNamespace := j.DryRun && in == j.member && obj.GetNamespace() != "" && apierrors.IsNotFound(err)
	if inPretendedNamespace {
		step.Result, err = controllerutil.OperationResultCreated, nil
	}
	if err != nil {
		return fmt.Errorf("%s %s in the %s: %w", step.Kind, step.Name, in.name, err)
	}
	j.report.Steps = append(j.report.Steps, step)
	return nil
}

func (j *joiner) awaitReady(ctx context.Context) error {
	var ready condition.Condition
	var renewal *metav1.Condition
	// For a while after the kubeconfig has changed, Ready may still be about the previous kubeconfig.
	var mayBeStaleUntil time.Time
	if j.kubeconfigChanged {
		mayBeStaleUntil = time.Now().Add(probeCycle)
	}
	err := wait.PollUntilContextTimeout(ctx, pollEvery, j.Timeout, true, func(context.Context) (bool, error) {
		m := &v1alpha1.MemberCluster{}
		err := j.hub.Get(ctx, client.ObjectKey{Name: j.Name}, m)
		ready = condition.Ready(m.Status.Conditions)
		if ready.Reason != v1alpha1.ReasonConnected {
			mayBeStaleUntil = time.Time{}
			return false, err
		}
		// A controller from before bound tokens would connect with one, and then let it expire.
		renewal = meta.FindStatusCondition(m.Status.Conditions, v1alpha1.ConditionTokenRenewed)
		renews := j.ttl == 0 || (renewal != nil && renewal.Status == metav1.ConditionTrue)
		return renews && m.Status.ObservedGeneration == m.Generation && time.Now().After(mayBeStaleUntil), err
	})
	j.report.Ready = err == nil
	switch {
	case !errors.Is(err, context.DeadlineExceeded):
		return err
	case ready.Reason == v1alpha1.ReasonConnected && j.ttl != 0 && renewal == nil:
		return fmt.Errorf("the controller has not said within %s that it renews this token; see that it runs, and is no older than this command", j.Timeout)
	case ready.Reason == v1alpha1.ReasonConnected && j.ttl != 0 && renewal.Status != metav1.ConditionTrue:
		return fmt.Errorf("the member is %s: %s", renewal.Reason, renewal.Message)
	case !ready.IsSet(), ready.Reason == v1alpha1.ReasonConnected:
		return fmt.Errorf("the controller has not reported on this kubeconfig within %s; see that it runs", j.Timeout)
	case ready.Reason == v1alpha1.ReasonUnreachable, ready.Reason == v1alpha1.ReasonUnauthorized:
		return fmt.Errorf("the member is %s (%s); if the hub needs another address than you do, give it as --member-server", ready.Reason, ready.Message)
	default:
		return fmt.Errorf("the member is %s: %s", ready.Reason, ready.Message)
	}
}
