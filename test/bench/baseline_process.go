package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	appsclient "k8s.io/client-go/kubernetes/typed/apps/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/controlplane"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

// baselineClients reach one cluster. The key of core says whether the client uses HTTP/2.
type baselineClients struct {
	core    map[bool]*coreclient.CoreV1Client
	apps    *appsclient.AppsV1Client
	tenants client.Client
}

func connectBaseline(ctx context.Context, kubeconfig string, withStatus bool) (c baselineClients, err error) {
	config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
	if err != nil {
		return c, err
	}
	c.core = map[bool]*coreclient.CoreV1Client{}
	for _, http2 := range []bool{false, true} {
		if c.core[http2], err = protobufClient(config, !http2); err != nil {
			return c, err
		}
		// A controller has connected and logged in before the clock starts, so the baseline does that too.
		if _, err := c.core[http2].Namespaces().Get(ctx, accountNamespace, metav1.GetOptions{}); err != nil {
			return c, err
		}
	}
	config.QPS = -1
	// The bare client must not pay for a connection that it never uses.
	if withStatus {
		if c.tenants, err = controlplane.NewClient(config); err != nil {
			return c, err
		}
		if err := c.tenants.List(ctx, &v1alpha1.TenantList{}, client.Limit(1)); err != nil {
			return c, err
		}
	}
	config.ContentType = runtime.ContentTypeProtobuf
	c.apps, err = appsclient.NewForConfig(config)
	return c, err
}

// runBaseline is the main function of the baseline's process. Instructions run concurrently, so a new tenant does not
// wait for a rotation.
func runBaseline(ctx context.Context, name string, kubeconfigs []string, input io.Reader) (err error) {
	clients := make([]baselineClients, len(kubeconfigs))
	for i, kubeconfig := range kubeconfigs {
		if clients[i], err = connectBaseline(ctx, kubeconfig, name == withStatusName); err != nil {
			return err
		}
	}
	fmt.Println(baselineReady)

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	go func() {
		for decoder := json.NewDecoder(input); ; {
			var instr instruction
			if err := decoder.Decode(&instr); err != nil {
				fail(err)
				return
			}
			go func() {
				if err := instr.carryOut(ctx, clients[instr.Member]); err != nil {
					fail(err)
				}
			}()
		}
	}()
	<-ctx.Done()
	return context.Cause(ctx)
}

func (instr instruction) carryOut(ctx context.Context, clients baselineClients) error {
	core := clients.core[instr.Concurrency.HTTP2]
	if instr.Verb == listRepeatedly {
		return listUntilRefused(ctx, core)
	}
	if instr.Verb == patch {
		return instr.restartDeployments(ctx, clients.apps)
	}
	tenants := append(instr.Tenants.names(), instr.Teams...)
	if instr.WithStatus {
		return instr.provisionWithStatus(ctx, core, clients.tenants)
	}
	// Namespaces go first: admission delays a write into one that it has not yet heard of.
	if instr.Verb == create {
		if err := instr.createNamespaces(ctx, core, tenants); err != nil {
			return err
		}
	}
	if err := instr.createQuotas(ctx, core, tenants); err != nil {
		return err
	}
	type write struct {
		tenant, name string
		content      []byte
	}
	var writes []write
	tenants = append(tenants, instr.Existing...)
	for _, s := range instr.Sources {
		name, content := s.name(), s.content()
		for _, tenant := range s.recipients(tenants) {
			writes = append(writes, write{tenant, name, content})
		}
	}
	return inParallel(ctx, instr.Concurrency.Writers, len(writes), func(ctx context.Context, n int) error {
		return instr.Verb.writeCopy(ctx, core, writes[n].tenant, writes[n].name, writes[n].content)
	})
}

func (instr instruction) createNamespaces(ctx context.Context, core *coreclient.CoreV1Client, tenants []string) error {
	return inParallel(ctx, instr.Concurrency.Writers, len(tenants), func(ctx context.Context, n int) error {
		_, err := core.Namespaces().Create(ctx, newNamespace(namespaceOf(tenants[n]), nil), metav1.CreateOptions{})
		return err
	})
}

func (v verb) writeCopy(ctx context.Context, core *coreclient.CoreV1Client, tenant, name string, content []byte) (err error) {
	secret := newSecret(namespaceOf(tenant), name, content)
	secret.Labels = roleLabel
	switch secrets := core.Secrets(secret.Namespace); v {
	case create:
		_, err = secrets.Create(ctx, secret, metav1.CreateOptions{})
	case update:
		_, err = secrets.Update(ctx, secret, metav1.UpdateOptions{})
	case remove:
		err = secrets.Delete(ctx, secret.Name, metav1.DeleteOptions{})
	default:
		err = errors.New("an instruction has no verb")
	}
	return err
}

// createQuotas comes before the copies, so that Kubernetes counts the quotas while those are written.
func (instr instruction) createQuotas(ctx context.Context, core *coreclient.CoreV1Client, tenants []string) error {
	if instr.FirstCPUs == 0 {
		return nil
	}
	return inParallel(ctx, instr.Concurrency.Writers, len(tenants), func(ctx context.Context, n int) error {
		quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Name: "share"}, Spec: corev1.ResourceQuotaSpec{Hard: corev1.ResourceList(shareOf(defaultCPUs))}}
		if n == 0 {
			quota.Spec.Hard = corev1.ResourceList(shareOf(instr.FirstCPUs))
		}
		_, err := core.ResourceQuotas(namespaceOf(tenants[n])).Create(ctx, quota, metav1.CreateOptions{})
		return err
	})
}

// listUntilRefused is the baseline's part in the scenario blind. It shows how soon any client could know that it has
// lost its rights.
func listUntilRefused(ctx context.Context, core *coreclient.CoreV1Client) error {
	for began := time.Now(); time.Since(began) < 2*symptomTimeout; time.Sleep(100 * time.Millisecond) {
		_, err := core.Secrets(garden).List(ctx, metav1.ListOptions{Limit: 1})
		if apierrors.IsForbidden(err) {
			fmt.Println(baselineRefused)
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// restartDeployments is the baseline's part in the scenario restarts. It patches as many Deployments at once as the
// controller does, and learns from one watch when a rollout has finished.
func (instr instruction) restartDeployments(ctx context.Context, apps appsclient.AppsV1Interface) error {
	list, err := apps.Deployments("").List(ctx, metav1.ListOptions{Limit: 1})
	if err != nil {
		return err
	}
	stream, err := apps.Deployments("").Watch(ctx, metav1.ListOptions{ResourceVersion: list.ResourceVersion})
	if err != nil {
		return err
	}
	defer stream.Stop()
	stamp := time.Now().Format(time.RFC3339Nano)
	finished := map[string]chan struct{}{}
	for _, tenant := range instr.Tenants.names() {
		finished[namespaceOf(tenant)] = make(chan struct{}, 1)
	}
	go func() {
		for event := range stream.ResultChan() {
			d, ok := event.Object.(*appsv1.Deployment)
			if ok && hasRolledOut(d, stamp) && len(finished[d.Namespace]) == 0 {
				finished[d.Namespace] <- struct{}{}
			}
		}
	}()
	body := fmt.Appendf(nil, `{"spec":{"template":{"metadata":{"annotations":{%q:%q}}}}}`, v1alpha1.AnnotationRestartedFor, stamp)
	return inParallel(ctx, restartSlots, instr.Tenants.len(), func(ctx context.Context, n int) error {
		namespace := namespaceOf(tenantName(instr.Tenants.From + n))
		if _, err := apps.Deployments(namespace).Patch(ctx, instr.Sources[0].name(), types.MergePatchType, body, metav1.PatchOptions{}); err != nil {
			return err
		}
		select {
		case <-finished[namespace]:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

// hasRolledOut says whether a Deployment's one pod has been replaced for the stamp, and is available.
func hasRolledOut(d *appsv1.Deployment, stamp string) bool {
	observed := d.Spec.Template.Annotations[v1alpha1.AnnotationRestartedFor] == stamp && d.Status.ObservedGeneration == d.Generation
	return observed && d.Status.Replicas == 1 && d.Status.UpdatedReplicas == 1 && d.Status.AvailableReplicas == 1
}
