package controlplane

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	namespaceKeys = "/registry/namespaces/"
	// controllerAccounts matches the keys of kube-controller-manager's ServiceAccounts. It makes each on first use, which may be
	// after the checkpoint, and its tokens stop working if the account goes.
	controllerAccounts = "/registry/serviceaccounts/kube-system/*-controller"
)

// Checkpoint is what etcd held at one moment, by key.
type Checkpoint map[string][]byte

// Checkpoint notes what is in the cluster, for Reset.
func (p *Plane) Checkpoint(ctx context.Context) (Checkpoint, error) {
	reply, err := p.callEtcd(ctx, "range", etcdMessage{Key: []byte("/registry/"), RangeEnd: []byte("/registry0")})
	if err != nil {
		return nil, err
	}
	checkpoint := Checkpoint{}
	for _, kv := range reply.KVs {
		checkpoint[string(kv.Key)] = kv.Value
	}
	return checkpoint, nil
}

// Reset removes every object made since the checkpoint, and puts the older
// namespaces back as they were. It works on etcd, so that no admission rule or
// finalizer is in its way, and takes milliseconds where deleting a namespace
// takes seconds.
func (p *Plane) Reset(ctx context.Context, to Checkpoint) error {
	var namespaces corev1.NamespaceList
	if err := p.Client.List(ctx, &namespaces); err != nil {
		return err
	}
	// Namespaces are reset first. Otherwise the garbage collector would start deleting a namespace whose owner has just
	// been removed. A terminating namespace is left to Kubernetes, whose next pass would otherwise empty a new
	// namespace of the same name.
	var terminating []*corev1.Namespace
	for _, namespace := range namespaces.Items {
		if namespace.DeletionTimestamp != nil {
			terminating = append(terminating, &namespace)
		} else if err := p.resetKey(ctx, to, namespaceKeys+namespace.Name); err != nil {
			return err
		}
	}
	if err := p.manager.Await(ctx, func(ctx context.Context) error { return p.removeNewKeys(ctx, to) }); err != nil {
		return err
	}
	return p.awaitDeletion(ctx, terminating)
}

// removeNewKeys deletes what was made since the checkpoint, namespaces aside. It passes only if it found nothing, since
// kube-controller-manager may replace a pod or a ReplicaSet before it sees that the owner is gone too.
func (p *Plane) removeNewKeys(ctx context.Context, to Checkpoint) error {
	now, err := p.Checkpoint(ctx)
	if err != nil {
		return err
	}
	var found error
	for key := range now {
		_, old := to[key]
		if account, _ := path.Match(controllerAccounts, key); old || account || strings.HasPrefix(key, namespaceKeys) {
			continue
		}
		if err := p.resetKey(ctx, to, key); err != nil {
			return err
		}
		found = fmt.Errorf("new objects keep appearing, such as %s", key)
	}
	return found
}

// resetKey gives a key the value that it had at the checkpoint, or deletes it if it had none.
func (p *Plane) resetKey(ctx context.Context, to Checkpoint, key string) error {
	method := "deleterange"
	if _, old := to[key]; old {
		method = "put"
	}
	_, err := p.callEtcd(ctx, method, etcdMessage{Key: []byte(key), Value: to[key]})
	return err
}

func (p *Plane) awaitDeletion(ctx context.Context, namespaces []*corev1.Namespace) error {
	// The annotation cuts the namespace controller's back-off short.
	removeFinalizers := client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":null,"annotations":{"reset":"true"}}}`))
	return p.manager.Await(ctx, func(ctx context.Context) error {
		var left error
		for _, namespace := range namespaces {
			if err := p.Client.Patch(ctx, namespace, removeFinalizers); err == nil {
				left = fmt.Errorf("the namespace %s is still terminating", namespace.Name)
			} else if client.IgnoreNotFound(err) != nil {
				left = err
			}
		}
		return left
	})
}

// etcdMessage has the fields of etcd's JSON gateway that Reset needs.
type etcdMessage struct {
	Key      []byte        `json:"key,omitempty"`
	RangeEnd []byte        `json:"range_end,omitempty"`
	Value    []byte        `json:"value,omitempty"`
	KVs      []etcdMessage `json:"kvs,omitempty"`
}

func (p *Plane) callEtcd(ctx context.Context, method string, message etcdMessage) (reply etcdMessage, err error) {
	body, err := json.Marshal(message)
	if err != nil {
		return reply, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, p.EtcdURL+"/v3/kv/"+method, bytes.NewReader(body))
	if err != nil {
		return reply, err
	}
	if body, err = send(http.DefaultClient, request); err != nil {
		return reply, err
	}
	err = json.Unmarshal(body, &reply)
	return reply, err
}
