package cli_test

import (
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// writingCommand is one way to call a command that writes to the cluster.
type writingCommand struct {
	name, command string
	// arrange creates the objects that the command works on. The controller is still running normally at that point.
	arrange func(trial)
	// stallController holds back the controller's writes after arrange, so that the command has to do everything itself.
	// beforeCommand runs after that, just before the command.
	stallController bool
	beforeCommand   func(trial)
	// want is the end state, as trial.state describes it.
	want []string
	// alreadyDone is an error with which a second run may fail, because the first run left nothing to do.
	alreadyDone string
}

const retain = v1alpha1.DeletionPolicyRetain

var admins = harness.GroupAccess("admin", "team")

// threeLevelTree makes a root, two children and a grandchild. The children's namespaces are retained, and the other two are not.
func threeLevelTree(s trial) {
	s.share(harness.Source("@registry"), pullSecret)
	s.share(harness.ConfigMap("garden", "@rail"), required)
	s.tenant("@acme", v1alpha1.TenantSpec{Access: admins})
	s.tenant("@shop", v1alpha1.TenantSpec{Parent: "@acme", DeletionPolicy: retain})
	s.tenant("@blog", v1alpha1.TenantSpec{Parent: "@acme", DeletionPolicy: retain})
	s.tenant("@cart", v1alpha1.TenantSpec{Parent: "@shop"})
	s.awaitPullSecrets("@shop", "@blog")
}

func retainedTenant(s trial) *v1alpha1.Tenant {
	s.share(harness.Source("@registry"), pullSecret)
	tenant := s.tenant("@legacy", v1alpha1.TenantSpec{DeletionPolicy: retain, Access: admins})
	s.awaitPullSecrets("@legacy")
	return tenant
}

func protectedRegistry(s trial) {
	s.share(harness.ProtectedSource("@registry"), pullSecret)
	s.tenant("@shop", v1alpha1.TenantSpec{})
	s.tenant("@blog", v1alpha1.TenantSpec{})
	s.awaitPullSecrets("@shop", "@blog")
}

var withoutRegistry = []string{"Tenant @blog", "Tenant @shop", "tenant-@blog for @blog owned", "tenant-@shop for @shop owned"}

func teamWithPreview(s trial) {
	s.tenant("@acme", v1alpha1.TenantSpec{MaxSubtenants: 1})
	s.selfMade("@acme", "api")
}

var releasedTeam = []string{
	"Tenant @acme Retain", "Tenant @acme--api Retain", "Subtenant tenant-@acme/api", "tenant-@acme for @acme", "tenant-@acme--api for @acme--api",
}

var writingCommands = []writingCommand{{
	name: "adopt", command: "adopt @shop @blog",
	arrange: func(s trial) { s.Create(harness.Namespace(s.withID("@shop")), harness.Namespace(s.withID("@blog"))) },
	want:    []string{"Tenant @blog", "Tenant @shop", "@blog for @blog", "@shop for @shop"},
}, {
	name: "adopt into a folder", command: "adopt @shop --group-by @team",
	arrange: func(s trial) { s.Create(harness.Labelled(harness.Namespace(s.withID("@shop")), s.withID("@team=pay"))) },
	want:    []string{"Tenant @shop", "Tenant @team-pay", "@shop for @shop"},
}, {
	name: "rename", command: "rename @acme @apex --yes", alreadyDone: "nothing is left to do",
	arrange: func(s trial) {
		s.share(harness.Source("@db"))
		teamWithPreview(s)
		s.tenant("@shop", v1alpha1.TenantSpec{Parent: "@acme"})
	},
	want: []string{
		"Tenant @apex", "Tenant @apex--api owned", "Tenant @shop", "Subtenant tenant-@acme/api",
		"tenant-@acme for @apex owned copy:@db", "tenant-@acme--api for @apex--api owned copy:@db", "tenant-@shop for @shop owned copy:@db",
	},
}, {
	name: "share", command: "share secret/@cert --role tls --tenants allotment.dev/tenant=@shop",
	arrange: func(s trial) {
		s.Create(harness.Secret("garden", s.withID("@cert"), "key="+harness.Value()))
		s.tenant("@shop", v1alpha1.TenantSpec{})
		s.tenant("@blog", v1alpha1.TenantSpec{})
	},
	want: []string{"Tenant @blog", "Tenant @shop", "tenant-@blog for @blog owned", "tenant-@shop for @shop owned copy:@cert"},
}, {
	name: "delete a self-made tenant", command: "delete @acme--api --yes", arrange: teamWithPreview, stallController: true, alreadyDone: "there is no Tenant",
	want: []string{"Tenant @acme", "tenant-@acme for @acme owned"},
}, {
	name: "delete a tree", command: "delete @acme --cascade --yes --timeout 0", arrange: threeLevelTree, alreadyDone: "there is no Tenant",
	want: []string{
		"tenant-@blog for @blog copy:@registry copy:@rail copy:allotment:@acme:admin pull:@registry",
		"tenant-@shop for @shop copy:@registry copy:@rail copy:allotment:@acme:admin pull:@registry",
	},
}, {
	name: "delete and revoke a tree", command: "delete @acme --cascade --revoke --yes", arrange: threeLevelTree,
	want: []string{"tenant-@blog for @blog copy:@rail", "tenant-@shop for @shop copy:@rail"},
}, {
	name: "delete and revoke a tenant that has only just been moved", command: "delete @acme --cascade --revoke --yes", stallController: true,
	arrange: func(s trial) {
		retainedTenant(s)
		s.tenant("@acme", v1alpha1.TenantSpec{DeletionPolicy: retain, Roles: v1alpha1.Roles{}})
	},
	beforeCommand: func(s trial) {
		tenant := harness.Tenant(s.withID("@legacy"))
		s.Edit(tenant, func() { tenant.Spec.Parent = s.withID("@acme") })
	},
	want: []string{"tenant-@acme for @acme", "tenant-@legacy for @legacy"},
}, {
	name: "revoke after the Tenant has gone", command: "delete @legacy --revoke --yes", stallController: true,
	arrange: func(s trial) { s.Delete(retainedTenant(s)) },
	want:    []string{"tenant-@legacy for @legacy"},
}, {
	name: "prune", command: "prune --yes", stallController: true,
	arrange: func(s trial) {
		s.share(harness.Source("@kept"), "allotment.dev/deletion-policy=Retain")
		s.share(harness.Source("@alive"))
		retainedTenant(s)
	},
	beforeCommand: func(s trial) { s.Delete(harness.Source(s.withID("@kept")), harness.Source(s.withID("@registry"))) },
	want:          []string{"Tenant @legacy Retain", "tenant-@legacy for @legacy copy:@alive plain:@kept copy:allotment:@legacy:admin"},
}, {
	name: "confirm a removal", command: "prune secret/@registry --yes", stallController: true,
	arrange:       protectedRegistry,
	beforeCommand: func(s trial) { s.Withdraw(harness.Source(s.withID("@registry"))) },
	want:          withoutRegistry,
}, {
	name: "revoke a source", command: "prune secret/@registry --revoke --yes",
	arrange: protectedRegistry,
	want:    withoutRegistry,
}, {
	name: "promote", command: "promote secret/@db --wave 2",
	arrange: func(s trial) {
		db := s.share(harness.Source("@db"), s.withID("allotment.dev/waves=allotment.dev/tenant=@dev;allotment.dev/tenant=@test"), "allotment.dev/soak=manual")
		for _, name := range []string{"@dev", "@test", "@prod"} {
			s.tenant(name, v1alpha1.TenantSpec{DeletionPolicy: retain})
		}
		s.Rotate(db.(*corev1.Secret))
		s.AwaitWave(db.(*corev1.Secret), 1, v1alpha1.ReasonAwaitingPromotion)
	},
	want: []string{
		"Tenant @dev Retain", "Tenant @test Retain", "Tenant @prod Retain", "Delivery secret.@db in wave 2",
		"tenant-@dev for @dev copy:@db", "tenant-@test for @test copy:@db", "tenant-@prod for @prod copy:@db",
	},
}, {
	name: "restart", command: "restart secret/@db --yes --wait=false --restart-delay=2s",
	arrange: func(s trial) {
		db := s.share(harness.Source("@db"))
		for _, name := range []string{"@shop", "@blog"} {
			s.tenant(name, v1alpha1.TenantSpec{DeletionPolicy: retain})
			store := standin.StatefulSet(harness.NamespaceOf(s.withID(name)), "store", db.GetName())
			s.Create(store)
			s.RunningPod(store.Namespace, store.Name, db.GetName(), store)
		}
	},
	want: []string{
		"Tenant @blog Retain", "Tenant @shop Retain", "tenant-@blog for @blog copy:@db", "tenant-@shop for @shop copy:@db",
		"StatefulSet tenant-@blog/store at generation 2", "StatefulSet tenant-@shop/store at generation 2",
	},
}, {
	name: "forget a member", command: "leave @paris --forget --yes",
	arrange: func(s trial) {
		name, cluster := s.withID("@paris"), v1alpha1.AnnotationClusterUID+s.withID("=@cluster")
		past := harness.Secret(harness.GardenNamespace, "allotment-history", s.withID(`history.json={"members": [{"name": "@paris", "cluster": "@cluster"}]}`))
		past.Type = v1alpha1.SecretTypeHistory
		s.Must(client.IgnoreNotFound(s.Client.Delete(s.Context(), past.DeepCopy())))
		s.Create(past, harness.Annotated(harness.Secret(harness.GardenNamespace, name, "kubeconfig=none"), cluster), harness.Annotated(harness.MemberCluster(name, name), cluster))
	},
}, {
	name: "renew", command: "renew api -n tenant-@acme", arrange: teamWithPreview,
	want: []string{
		"Tenant @acme", "Tenant @acme--api owned", "Subtenant tenant-@acme/api renewed", "tenant-@acme for @acme owned", "tenant-@acme--api for @acme--api owned",
	},
}, {
	name: "release", command: "release @acme --yes", arrange: teamWithPreview, want: releasedTeam,
}, {
	name: "release all", command: "release --all --yes", arrange: teamWithPreview, stallController: true, want: releasedTeam,
}}

// commandsWithoutARow need no row in writingCommands. Most of them write nothing. `run` is the controller, which test/chaos kills.
// `join` needs a second cluster, so test/members interrupts it. `wait` makes one write at most, to ask for a read of Vault.
var commandsWithoutARow = []string{"completion", "crds", "explain", "find", "help", "join", "member-rbac", "plan", "render", "report", "run", "tree", "version", "wait", "who"}
