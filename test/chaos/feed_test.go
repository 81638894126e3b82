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

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/allotment-dev/allotment/test/harness"
)

// feed watches one etcd itself. So it sees every write to every kind in one order,
// and misses none when the API server restarts.
type feed struct {
	t    *testing.T
	url  string
	take func([]revision)
	// position returns the last revision that was taken.
	position func() int64
	// stop ends the watch, and returns once it has ended.
	stop func()
}

// revision is one write to one key, as etcd's JSON gateway tells it.
type revision struct {
	Type string   `json:"type"`
	KV   keyValue `json:"kv"`
}

type keyValue struct {
	Key    []byte `json:"key"`
	Value  []byte `json:"value"`
	Number int64  `json:"mod_revision,string"`
}

type rangeReply struct {
	Header struct {
		Revision int64 `json:"revision,string"`
	}
	KVs []keyValue
}

// everything, as both ends of a range, stands for all keys.
var everything = []byte{0}

type etcdRequest struct {
	Watch    *etcdRequest `json:"create_request,omitempty"`
	Key      []byte       `json:"key,omitempty"`
	RangeEnd []byte       `json:"range_end,omitempty"`
	Start    int64        `json:"start_revision,omitempty"`
	Revision int64        `json:"revision,omitempty"`
}

func (f *feed) start() {
	ctx, cancel := context.WithCancel(f.t.Context())
	var running sync.WaitGroup
	running.Go(func() { wait.UntilWithContext(ctx, f.follow, 50*time.Millisecond) })
	f.stop = func() {
		cancel()
		running.Wait()
	}
}

// follow reads on from the last revision until etcd goes away.
func (f *feed) follow(ctx context.Context) {
	body, err := f.call(ctx, "watch", etcdRequest{Watch: &etcdRequest{Key: everything, RangeEnd: everything, Start: f.position() + 1}})
	if err != nil {
		return
	}
	defer body.Close()
	for stream := json.NewDecoder(body); ; {
		var message struct{ Result struct{ Events []revision } }
		if stream.Decode(&message) != nil {
			return
		}
		f.take(message.Result.Events)
	}
}

func (f *feed) call(ctx context.Context, method string, message etcdRequest) (io.ReadCloser, error) {
	body, err := json.Marshal(message)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, f.url+"/v3/"+method, bytes.NewReader(body))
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

// ask is call for a method that has one reply.
func (f *feed) ask(ctx context.Context, method string, message etcdRequest, reply any) error {
	body, err := f.call(ctx, method, message)
	if err != nil {
		return err
	}
	defer body.Close()
	return json.NewDecoder(body).Decode(reply)
}

// catchUp returns once every write made before the call has been taken.
func (f *feed) catchUp() {
	var reply rangeReply
	err := f.ask(f.t.Context(), "kv/range", etcdRequest{Key: []byte("any")}, &reply)
	if err == nil {
		err = wait.PollUntilContextTimeout(f.t.Context(), 5*time.Millisecond, harness.Patience, true, func(context.Context) (bool, error) {
			return f.position() >= reply.Header.Revision, nil
		})
	}
	if err != nil {
		f.t.Fatalf("the witness is at revision %d of %d: %v", f.position(), reply.Header.Revision, err)
	}
}
