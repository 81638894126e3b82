package chaos

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/allotment-dev/allotment/test/harness"
)

// etcdWatch watches one etcd directly. It therefore sees the writes to all kinds in one order, and misses none when the
// API server restarts.
type etcdWatch struct {
	t      *testing.T
	url    string
	handle func([]etcdEvent)
	// lastRevision returns the revision of the last event that was handled.
	lastRevision func() int64
	// stop ends the watch, and returns once it has ended.
	stop func()
}

// etcdEvent is one write to one key, in the format of etcd's JSON gateway.
type etcdEvent struct {
	Type string   `json:"type"`
	KV   keyValue `json:"kv"`
}

type keyValue struct {
	Key         []byte `json:"key"`
	Value       []byte `json:"value"`
	ModRevision int64  `json:"mod_revision,string"`
}

type rangeReply struct {
	Header struct {
		Revision int64 `json:"revision,string"`
	}
	KVs []keyValue
}

// allKeys selects every key when it is both ends of a range.
var allKeys = []byte{0}

type etcdRequest struct {
	Watch    *etcdRequest `json:"create_request,omitempty"`
	Key      []byte       `json:"key,omitempty"`
	RangeEnd []byte       `json:"range_end,omitempty"`
	Start    int64        `json:"start_revision,omitempty"`
	Revision int64        `json:"revision,omitempty"`
}

func (w *etcdWatch) start() {
	ctx, cancel := context.WithCancel(w.t.Context())
	var running sync.WaitGroup
	running.Go(func() { wait.UntilWithContext(ctx, w.follow, 50*time.Millisecond) })
	w.stop = func() {
		cancel()
		running.Wait()
	}
}

// follow reads on from the last revision until etcd goes away.
func (w *etcdWatch) follow(ctx context.Context) {
	body, err := w.call(ctx, "watch", etcdRequest{Watch: &etcdRequest{Key: allKeys, RangeEnd: allKeys, Start: w.lastRevision() + 1}})
	if err != nil {
		return
	}
	defer body.Close()
	for stream := json.NewDecoder(body); ; {
		var message struct{ Result struct{ Events []etcdEvent } }
		if stream.Decode(&message) != nil {
			return
		}
		w.handle(message.Result.Events)
	}
}

func (w *etcdWatch) call(ctx context.Context, method string, message etcdRequest) (io.ReadCloser, error) {
	body, err := json.Marshal(message)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.url+"/v3/"+method, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	if reply.StatusCode != http.StatusOK {
		defer reply.Body.Close()
		cause, _ := io.ReadAll(reply.Body)
		return nil, fmt.Errorf("etcd's %s: %s: %s", method, reply.Status, cause)
	}
	return reply.Body, nil
}

// callUnary calls a method that has a single reply, and decodes the reply.
func (w *etcdWatch) callUnary(ctx context.Context, method string, message etcdRequest, reply any) error {
	body, err := w.call(ctx, method, message)
	if err != nil {
		return err
	}
	defer body.Close()
	return json.NewDecoder(body).Decode(reply)
}

// catchUp returns once every write made before the call has been handled.
func (w *etcdWatch) catchUp() {
	var reply rangeReply
	err := w.callUnary(w.t.Context(), "kv/range", etcdRequest{Key: []byte("any")}, &reply)
	if err == nil {
		err = wait.PollUntilContextTimeout(w.t.Context(), 5*time.Millisecond, harness.Patience, true, func(context.Context) (bool, error) {
			return w.lastRevision() >= reply.Header.Revision, nil
		})
	}
	if err != nil {
		w.t.Fatalf("the monitor is at revision %d of %d: %v", w.lastRevision(), reply.Header.Revision, err)
	}
}

// useUpRevisions advances etcd's revision by writing to a key that Kubernetes does not read.
func (w *etcdWatch) useUpRevisions(ctx context.Context, revisions int) error {
	var writers errgroup.Group
	writers.SetLimit(32)
	for range revisions {
		writers.Go(func() error { return w.callUnary(ctx, "kv/put", etcdRequest{Key: []byte("age")}, &json.RawMessage{}) })
	}
	return writers.Wait()
}
