package main

const (
	listCopies   = `kubectl get secrets -A -l allotment.dev/copy -o custom-columns=NAMESPACE:.metadata.namespace,COPY:.metadata.name`
	password     = `kubectl get secret registry -n tenant-shop -o go-template='{{.data.password | base64decode}}'`
	livePassword = `kubectl get secret db -n tenant-live -o go-template='{{.data.password | base64decode}}'`
	reason       = `kubectl get delivery secret.db -n garden -o jsonpath='{.status.conditions[0].reason}'`
)

func setPassword(value string) string {
	return `kubectl patch secret db -n garden -p '{"stringData": {"password": "` + value + `"}}'`
}

var tour = []scene{
	{"A Tenant gets a namespace, and owns it", []command{
		{line: "kubectl apply -f examples/tenant.yaml"},
		{line: "kubectl wait tenant/shop --for=condition=Ready --timeout=1m"},
		{line: "kubectl get tenants"},
		{line: "kubectl get namespace tenant-shop -o jsonpath='{.metadata.ownerReferences[0].kind}'", want: "Tenant"},
	}},
	{"A labelled Secret in the garden is copied to every tenant", []command{
		{line: "kubectl apply -f examples/secret.yaml"},
		{line: password, want: "first"},
	}},
	{"Tenants form a tree, and roles narrow on the way down", []command{
		{line: "kubectl apply -f examples/tree.yaml"},
		{line: "kubectl wait tenants --all --for=condition=Ready --timeout=1m"},
		{line: listCopies, want: `NAMESPACE         COPY
tenant-acme       registry
tenant-checkout   registry
tenant-payments   registry
tenant-shop       registry`},
		{line: "allotment tree"},
		{line: "allotment explain secret/registry marketing"},
	}},
	{"A team's Secrets, labels and rights flow down, never up or sideways", []command{
		{line: "kubectl apply -f examples/team-secret.yaml"},
		{line: listCopies + " --field-selector metadata.name=database", want: `NAMESPACE         COPY
tenant-checkout   database`},
		{line: "kubectl get namespaces -l team=payments -o name", want: "namespace/tenant-checkout\nnamespace/tenant-payments"},
		{line: "kubectl auth can-i create deployments -n tenant-checkout --as=pat --as-group=payments", want: "yes"},
		{line: "kubectl auth can-i create deployments -n tenant-marketing --as=pat --as-group=payments || true", want: "no"},
	}},
	{"Rotate the source, and every copy follows", []command{
		{line: `kubectl patch secret registry -n garden -p '{"stringData": {"password": "second"}}'`},
		{line: "allotment wait secret/registry"},
		{line: password, want: "second"},
	}},
	{"Remove the label, and the copies go", []command{
		{line: "kubectl label secret registry -n garden allotment.dev/role-"},
		{line: listCopies, want: `NAMESPACE         COPY
tenant-checkout   database`},
	}},
	{"Delete the Tenant, and Kubernetes collects its namespace", []command{
		{line: "kubectl delete tenant shop"},
		{line: "kubectl get namespaces -l allotment.dev/tenant=shop", want: "No resources found"},
	}},
	budgetScene,
	certificateScene,
	{"Two apps use a password, which goes out in waves (a stand-in node plays their pods)", []command{
		{line: "kubectl apply -f examples/rotation/garden.yaml"},
		{line: "kubectl wait tenant/canary tenant/live --for=condition=Ready --timeout=1m"},
		{line: "for env in canary live; do kubectl apply -n tenant-$env -f examples/rotation/app.yaml; done"},
		{line: "for env in canary live; do kubectl wait -n tenant-$env deployment/api --for=condition=Available; done"},
	}},
	{"A bad value halts in the first wave, and production is untouched", []command{
		{line: setPassword("bad")},
		{line: "! allotment wait secret/db"},
		{line: reason, want: "Halted"},
		{line: livePassword, want: "first"},
		{line: "kubectl get deployment api -n tenant-live -o jsonpath='{.metadata.generation}'", want: "1"},
	}},
	{"Reverting the source heals it", []command{
		{line: setPassword("first")},
		{line: "allotment wait secret/db"},
		{line: "kubectl rollout status deployment/api -n tenant-canary --watch=false", want: `deployment "api" successfully rolled out`},
	}},
	{"A good value reaches the last pod; the canary first sits out the minute between two restarts", []command{
		{line: setPassword("second")},
		{line: "allotment who secret/db"},
		{line: "allotment wait secret/db --unused --timeout=3m"},
		{line: livePassword, want: "second"},
		{line: "allotment who secret/db"},
	}},
	reportScene,
}
