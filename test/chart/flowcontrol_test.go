package chart

import (
	"net/http"
	"os"
	"regexp"
	"testing"

	flowcontrolv1 "k8s.io/api/flowcontrol/v1"
	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/test/harness"
)

// flowSchemaOf sends a GET as user, and returns the name of the FlowSchema that the server matched it to.
func (in installation) flowSchemaOf(user *harness.Cluster, path string) string {
	in.T.Helper()
	client, err := rest.HTTPClientFor(user.Config)
	in.Must(err)
	request, err := http.NewRequestWithContext(in.Context(), http.MethodGet, user.Config.Host+path, nil)
	in.Must(err)
	reply, err := client.Do(request)
	in.Must(err)
	defer reply.Body.Close()
	var all flowcontrolv1.FlowSchemaList
	in.List(&all)
	for _, schema := range all.Items {
		if string(schema.UID) == reply.Header.Get(flowcontrolv1.ResponseHeaderMatchedFlowSchemaUID) {
			return schema.Name
		}
	}
	return ""
}

func TestLeaseDoesNotQueueBehindTheWriters(t *testing.T) {
	t.Parallel()
	in := installed(t, "")
	manual, err := os.ReadFile("../../docs/reference/deployment.md")
	in.Must(err)
	account := in.AsServiceAccount(systemNamespace, "allotment")
	leaseHasItsOwn := func() bool {
		return in.flowSchemaOf(account, "/apis/coordination.k8s.io/v1/namespaces/"+systemNamespace+"/leases/allotment") == "allotment-lease"
	}
	in.AwaitTrue("the Lease to have its own FlowSchema", leaseHasItsOwn)

	in.Apply(string(regexp.MustCompile("(?s)```yaml\n(apiVersion: flowcontrol.*?)```").FindSubmatch(manual)[1])).OK()
	in.AwaitTrue("the manual's FlowSchema", func() bool { return in.flowSchemaOf(account, "/api/v1/namespaces/garden/secrets/db") == "allotment" })
	if !leaseHasItsOwn() {
		t.Error("the manual's FlowSchema has taken the Lease")
	}
}
