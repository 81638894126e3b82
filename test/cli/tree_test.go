package cli_test

import (
	"bytes"
	"encoding/base64"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/client-go/rest"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestTreeShowsTenantsProblemsAndLeftovers(t *testing.T) {
	t.Parallel()
	g := newGarden(t, "--prune-delay=1h")
	g.Kubectl("apply", "-f", "../../examples/tree.yaml", "-f", "../../examples/secret.yaml").OK()
	g.AwaitReady("acme", "payments", "checkout", "marketing")
	g.Allotment("wait", "secret/registry").OK()
	if diff := cmp.Diff(`TENANT            NAMESPACE         COPIES  READY
acme              tenant-acme       1       True
├── marketing     tenant-marketing  0       True
└── payments      tenant-payments   1       True
    └── checkout  tenant-checkout   1       True
`, g.Allotment("tree").OK()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
	assertOmits(t, g.Allotment("tree", "tenant/payments").OK(), "acme")
	g.Allotment("tree", "paymnets").Fails(`did you mean "payments"?`)

	only := "allotment.dev/tenants=allotment.dev/tenant=acme"
	kept, vanishing := harness.Annotated(harness.Source("kept"), only, "allotment.dev/deletion-policy=Retain"), harness.Annotated(harness.Source("vanishing"), only)
	g.Create(kept, vanishing, harness.Annotated(harness.Source("typo"), "allotment.dev/tenants=\x1b[2J="),
		harness.RetainedTenant("old"), harness.Child("lost", "nobody"), harness.Child("hen", "egg"), harness.Child("egg", "hen"))
	g.AwaitCopies("acme", "kept", "registry", "vanishing")
	g.AwaitReady("old")
	g.Delete(harness.RetainedTenant("old"), vanishing)
	g.Annotate(kept, "allotment.dev/tenants=nobody")
	g.AwaitCopies("acme", "registry", "vanishing")
	g.AwaitReason("lost", v1alpha1.ReasonParentNotFound)
	g.AwaitReason("hen", v1alpha1.ReasonParentCycle)

	out := g.Allotment("tree").OK()
	harness.AssertSays(t, out, "lost tenant-lost 0 False (ParentNotFound)", `Tenant "nobody", the parent of "lost", does not exist`, "└── hen tenant-hen 0 False (ParentCycle)",
		`Held sources Secret garden/typo Secret "typo" is held`, "retained Namespace tenant-old", "it has 1 copy",
		"retained 1 copy of Secret garden/kept in tenant-acme", "orphaned 1 copy of Secret garden/vanishing in tenant-acme")
	assertOmits(t, out, "\x1b")
	type leftover struct{ Type, Namespace string }
	want := []leftover{{"OrphanedCopy", "tenant-acme"}, {"RetainedNamespace", "tenant-old"}, {"RetainedCopy", "tenant-acme"}}
	if diff := cmp.Diff(want, decode[struct{ Leftovers []leftover }](t, g.Allotment("tree", "-o", "json").OK()).Leftovers); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}

	g.Stop()
	g.Create(harness.Tenant("unseen"))
	harness.AssertSays(t, g.Allotment("tree", "unseen").OK(), "unseen tenant-unseen 0/1 Unknown (NotObserved)")
}

func TestTreeAndExplainDownloadNoCopy(t *testing.T) {
	t.Parallel()
	g := newGarden(t)
	source, marker := harness.Source("registry"), []byte(harness.Value())
	g.Create(source, harness.Tenant("shop"))
	g.AwaitCopies("shop", "registry")
	g.Stop()
	copied := harness.CopyOf(source, "shop")
	g.Edit(copied, func() { copied.Data["token"] = marker })

	upstream, err := url.Parse(g.Config.Host)
	g.Must(err)
	transport, err := rest.TransportFor(g.Config)
	g.Must(err)
	var downloaded atomic.Bool
	server := httptest.NewServer(&httputil.ReverseProxy{
		Transport: transport,
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(upstream); r.Out.Header.Del("Accept-Encoding") },
		ModifyResponse: func(r *http.Response) error {
			defer r.Body.Close()
			body, err := io.ReadAll(r.Body)
			if bytes.Contains(body, marker) || bytes.Contains(body, []byte(base64.StdEncoding.EncodeToString(marker))) {
				downloaded.Store(true)
			}
			r.Body = io.NopCloser(bytes.NewReader(body))
			return err
		},
	})
	defer server.Close()
	watched := g.Through(&rest.Config{Host: server.URL})
	harness.AssertSays(t, watched.Allotment("tree").OK(), "shop tenant-shop 1")
	harness.AssertSays(t, watched.Allotment("explain", "secret/registry", "shop").OK(), "tenant-shop/registry is there")
	if downloaded.Load() {
		t.Error("the copy's content was downloaded")
	}
	watched.Allotment("share", "secret/registry", "--dry-run").OK()
	if !downloaded.Load() {
		t.Error("share compares content, so the proxy should have seen it")
	}
}
