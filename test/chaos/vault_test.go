package chaos

import (
	"slices"
	"strconv"
	"syscall"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

// Two sources come from Vault: a static value for every tenant, and a database's leased credential for the fleet.
var (
	kvSource    = objectRef{hub, "secret", garden, "kv"}
	leaseSource = objectRef{hub, "secret", garden, "db"}
	leaseRecord = objectRef{hub, "secret", garden, "db.vault-lease"}
)

func fromVault(ref objectRef) bool {
	return ref == kvSource || ref == leaseSource || ref == leaseRecord
}

type vault struct {
	*vaults.Server
	database *vaults.Database
	down     bool
	// mayBeRevoked has the credentials that a restore may bring back after they were rightly revoked.
	mayBeRevoked sets.Set[string]
}

func startVault(t *testing.T) vault {
	t.Helper()
	v := vault{Server: vaults.Start(t), mayBeRevoked: sets.New[string]()}
	v.database = v.MountDatabase()
	// With this template, findLeak recognises a username, and a username never contains the word that crashes a pod.
	v.Write("database/config/main", vaults.Fields{"username_template": harness.Canary + "{{random 16 | uppercase}}"})
	return v
}

func vaultSecret(source objectRef) *v1alpha1.VaultSecret {
	return &v1alpha1.VaultSecret{ObjectMeta: metav1.ObjectMeta{Namespace: source.namespace, Name: source.name}}
}

func (r *run) populateVault() {
	r.create(harness.Secret(garden, "vault-token", "token="+r.vault.Token("100h")), "")
	r.putInVault()
	spec := v1alpha1.VaultSecretSpec{
		Address: r.vault.Address, Auth: v1alpha1.VaultAuth{TokenSecretRef: &v1alpha1.VaultKeyRef{Name: "vault-token"}},
		RefreshInterval: &metav1.Duration{Duration: time.Second}, Timeout: &metav1.Duration{Duration: 2 * time.Second},
	}
	static, leased := vaultSecret(kvSource), vaultSecret(leaseSource)
	static.Spec, leased.Spec = spec, spec
	static.Spec.Path = "secret/" + kvSource.name
	static.Spec.Template.Labels = map[string]string{v1alpha1.LabelRole: roleNames[0]}
	leased.Spec.Path = r.vault.Role("fleet", "50h", "50h")
	leased.Spec.RevokeWhenUnused = true
	leased.Spec.Template = v1alpha1.VaultTemplate{
		Labels:      map[string]string{v1alpha1.LabelRole: fleetRole},
		Annotations: map[string]string{v1alpha1.AnnotationTenants: waveLabel, v1alpha1.AnnotationWaves: fleetWaves, v1alpha1.AnnotationSoak: soaks[leaseSource].String()},
	}
	r.create(static, "")
	r.create(leased, "")
}

func (r *run) putInVault() {
	value := r.newValue("kv")
	r.writeNumber++
	r.monitor.withHistory(func(h *history) { h.inVault = append(h.inVault, value) })
	r.vault.Put(kvSource.name, vaults.Fields{"token": value})
	r.logStep("put %s in Vault", value)
}

func (r *run) changeVault() {
	if leased := vaultSecret(leaseSource); r.oneIn(2) || r.vault.down {
		r.edit(leased, func() string { return annotate(leased, v1alpha1.AnnotationRefresh+"="+strconv.Itoa(r.writeNumber)) })
	} else {
		r.putInVault()
	}
}

func (r *run) takeVaultDown() (string, func()) {
	if r.vault.down {
		return "it is down already", func() {}
	}
	r.vault.down = true
	if r.oneIn(2) {
		r.vault.Seal()
		return "sealed", func() { r.vault.Unseal(); r.vault.down = false }
	}
	r.vault.Process.Signal(syscall.SIGSTOP)
	return "frozen", func() { r.vault.Process.Signal(syscall.SIGCONT); r.vault.down = false }
}

func (h *history) judgeFromVault(before, after *objectVersion) {
	h.judged["writes of Secrets from Vault"]++
	switch {
	case after == nil:
		h.report(ruleVault, "%v was deleted", before.objectRef)
	case after.objectRef == leaseSource && (after.data["username"] == "" || after.data["password"] == ""):
		h.report(ruleVault, "%v has lost its credential", after.objectRef)
	case after.objectRef == kvSource:
		position := func(v *objectVersion) int { return slices.Index(h.inVault, v.data["token"]) }
		neverInVault := position(after) < 0
		wentBack := before != nil && position(after) < position(before)
		if neverInVault || wentBack {
			h.report(ruleVault, "%v got %v\n%s", after.objectRef, after.data, h.timeline(after.objectRef))
		}
	}
}

func (s *settledCheck) checkVault() {
	static := s.latest[kvSource]
	s.expect(static != nil && static.data["token"] == s.inVault[len(s.inVault)-1], "%v lacks Vault's latest value", kvSource)
	s.expect(s.latest[leaseSource] != nil, "%v is missing", leaseSource)
}

// credentialsInUse returns the database users that pods run with, and one such pod for each user.
func (r *run) credentialsInUse() map[string]objectRef {
	users := map[string]objectRef{}
	for ref, secrets := range r.secretsByPod() {
		if user := secrets[leaseSource.name]["username"]; user != nil {
			users[string(user)] = ref
		}
	}
	return users
}

// judgeLeases checks that PostgreSQL still knows every user that a pod runs with. Pods come and go meanwhile, so a user
// counts only if a pod has it both before and after the query.
func (r *run) judgeLeases() {
	before := r.credentialsInUse()
	known, err := r.vault.database.Users()
	r.Must(err)
	for user, pod := range r.credentialsInUse() {
		if _, was := before[user]; was && !slices.Contains(known, user) && !r.vault.mayBeRevoked.Has(user) {
			r.monitor.report(ruleLeases, "%v runs with %s, which has been revoked\n%s", pod, user, r.timeline(leaseSource, pod))
		}
	}
	r.monitor.count("looks at the database's users")
}

// excuseCredentials is called when a snapshot is taken. Its restore may bring back any credential that exists now.
func (r *run) excuseCredentials() {
	known, err := r.vault.database.Users()
	r.Must(err)
	r.vault.mayBeRevoked.Insert(known...)
}
