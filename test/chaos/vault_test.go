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
	kvSource    = place{hub, "secret", garden, "kv"}
	leaseSource = place{hub, "secret", garden, "db"}
	leaseRecord = place{hub, "secret", garden, "db.vault-lease"}
)

func fromVault(at place) bool { return at == kvSource || at == leaseSource || at == leaseRecord }

type vault struct {
	*vaults.Server
	database *vaults.Database
	down     bool
	// excused has the credentials that a restore may bring back after they were rightly revoked.
	excused sets.Set[string]
}

func startVault(t *testing.T) vault {
	t.Helper()
	v := vault{Server: vaults.Start(t), excused: sets.New[string]()}
	v.database = v.MountDatabase()
	// With this name, a credential shows wherever it leaks, and never has the word that crashes a pod.
	v.Write("database/config/main", vaults.Fields{"username_template": harness.Canary + "{{random 16 | uppercase}}"})
	return v
}

func vaultSecret(source place) *v1alpha1.VaultSecret {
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
	static.Spec.Path, static.Spec.Template.Labels = "secret/"+kvSource.name, map[string]string{v1alpha1.LabelRole: roleNames[0]}
	leased.Spec.Path, leased.Spec.RevokeWhenUnused = r.vault.Role("fleet", "50h", "50h"), true
	leased.Spec.Template = v1alpha1.VaultTemplate{
		Labels:      map[string]string{v1alpha1.LabelRole: fleetRole},
		Annotations: map[string]string{v1alpha1.AnnotationTenants: waveLabel, v1alpha1.AnnotationWaves: fleetWaves, v1alpha1.AnnotationSoak: soaks[leaseSource].String()},
	}
	r.create(static, "")
	r.create(leased, "")
}

func (r *run) putInVault() {
	value := r.value("kv")
	r.stamp++
	r.witness.with(func(h *history) { h.inVault = append(h.inVault, value) })
	r.vault.Put(kvSource.name, vaults.Fields{"token": value})
	r.note("put %s in Vault", value)
}

func (r *run) changeVault() {
	if leased := vaultSecret(leaseSource); r.oneIn(2) || r.vault.down {
		r.edit(leased, func() string { return annotate(leased, v1alpha1.AnnotationRefresh+"="+strconv.Itoa(r.stamp)) })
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

func (h *history) judgeFromVault(before, after *item) {
	h.judged["writes of Secrets from Vault"]++
	switch {
	case after == nil:
		h.report(ruleVault, "%v was deleted", before.place)
	case after.place == leaseSource && (after.data["username"] == "" || after.data["password"] == ""):
		h.report(ruleVault, "%v has lost its credential", after.place)
	case after.place == kvSource:
		age := func(i *item) int { return slices.Index(h.inVault, i.data["token"]) }
		if age(after) < 0 || (before != nil && age(after) < age(before)) {
			h.report(ruleVault, "%v got %v\n%s", after.place, after.data, h.story(after.place))
		}
	}
}

func (s *survey) vault() {
	static := s.items[kvSource]
	s.expect(static != nil && static.data["token"] == s.inVault[len(s.inVault)-1], "%v lacks Vault's latest value", kvSource)
	s.expect(s.items[leaseSource] != nil, "%v is missing", leaseSource)
}

// credentialsInUse returns the database users that pods run with, and for each one of those pods.
func (r *run) credentialsInUse() map[string]place {
	users := map[string]place{}
	for at, secrets := range r.processes() {
		if user := secrets[leaseSource.name]["username"]; user != nil {
			users[string(user)] = at
		}
	}
	return users
}

// judgeLeases asks PostgreSQL whether it still knows every user that a pod has both before and after the question.
func (r *run) judgeLeases() {
	before := r.credentialsInUse()
	known, err := r.vault.database.Users()
	r.Must(err)
	for user, pod := range r.credentialsInUse() {
		if _, was := before[user]; was && !slices.Contains(known, user) && !r.vault.excused.Has(user) {
			r.witness.report(ruleLeases, "%v runs with %s, which has been revoked\n%s", pod, user, r.story(leaseSource, pod))
		}
	}
	r.witness.count("looks at the database's users")
}

// excuseCredentials is for the moment of a snapshot.
func (r *run) excuseCredentials() {
	known, err := r.vault.database.Users()
	r.Must(err)
	r.vault.excused.Insert(known...)
}
