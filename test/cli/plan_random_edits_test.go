package cli_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/allotment-dev/allotment/test/harness"
	"github.com/allotment-dev/allotment/test/harness/vaults"
)

// edits are the kinds of change that TestRandomChangesDoWhatThePlanSaid draws from. No edit removes the last team or the last
// source, so every edit finds something to work on.
var edits = []struct {
	name string
	make func(*repository)
}{
	{"add a team", func(r *repository) { r.addTeam() }},
	{"relabel a team", func(r *repository) { r.team().tier = r.tier() }},
	{"give a team to another group", func(r *repository) { r.team().group = r.name("group") }},
	{"narrow a team's roles", func(r *repository) { r.team().roles = "roles: [" + pick(r, r.sources) + "]" }},
	{"remove a team", func(r *repository) { drop(r, r.teams) }},
	{"adopt a namespace", (*repository).adopt},
	{"let a team's previews expire", (*repository).expire},
	{"add a source", func(r *repository) { r.addSource(false) }},
	{"add a source from Vault", func(r *repository) { r.addSource(true) }},
	{"rotate a source", func(r *repository) { r.setNewValue(r.source()) }},
	{"change an audience", func(r *repository) { r.source().audience = r.audience() }},
	{"remove a source", func(r *repository) { drop(r, r.sources) }},
}

type teamFile struct {
	home, tier, group, roles, limit string
	adopted                         bool
}

type sourceFile struct {
	audience, value string
	// path is set for a source from Vault.
	path      string
	fromVault bool
}

func pick[T any](r *repository, from map[string]T) string {
	return slices.Sorted(maps.Keys(from))[r.draw.IntN(len(from))]
}

func drop[T any](r *repository, from map[string]T) {
	if len(from) > 1 {
		delete(from, pick(r, from))
	}
}

func (r *repository) team() *teamFile { return r.teams[pick(r, r.teams)] }

func (r *repository) source() *sourceFile { return r.sources[pick(r, r.sources)] }

func (r *repository) tier() string { return []string{"gold", "tin"}[r.draw.IntN(2)] }

func (r *repository) audience() string {
	return []string{"*", "tier=" + r.tier(), "tier=" + r.tier() + ",!allotment.dev/self-made"}[r.draw.IntN(3)]
}

// name returns a name that has not been used before, so that no edit has to wait for an old namespace to go.
func (r *repository) name(prefix string) string {
	r.names++
	return fmt.Sprint(prefix, r.names)
}

func (r *repository) addTeam() *teamFile {
	name := r.name("team")
	r.teams[name] = &teamFile{home: harness.NamespaceOf(name), tier: r.tier(), group: name}
	return r.teams[name]
}

// adopt adds a team whose namespace exists already, and has a foreign Secret with the name of a source.
func (r *repository) adopt() {
	team, name := r.addTeam(), pick(r, r.sources)
	team.home, team.adopted = r.name("legacy"), true
	r.Create(harness.Namespace(team.home))
	r.createConflict(team.home, name)
}

// createConflict makes a foreign Secret with the name of a source. Its value is the source's or another, at random.
func (r *repository) createConflict(namespace, source string) {
	value := []string{r.sources[source].value, harness.Value()}[r.draw.IntN(2)]
	r.Create(harness.Secret(namespace, source, "token="+value))
}

// expire gives a team a preview, and then a limit that the preview is already past.
func (r *repository) expire() {
	name := pick(r, r.teams)
	team, preview := r.teams[name], r.name("pr")
	team.limit = "maxSubtenantTTL: 100h"
	r.planAndApply()
	r.Create(harness.In(team.home, harness.Subtenant(name, preview)))
	r.AwaitReady(name + "--" + preview)
	// This wait lasts longer than the TTL that is set next.
	r.AwaitQuiet()
	team.limit = "maxSubtenantTTL: 1s"
}

func (r *repository) addSource(fromVault bool) {
	name := r.name("source")
	r.sources[name] = &sourceFile{audience: r.audience(), fromVault: fromVault}
	r.setNewValue(r.sources[name])
	if home := r.team().home; r.Exists(harness.Namespace(home)) {
		r.sources[name].audience = "*"
		r.createConflict(home, name)
	}
}

// setNewValue gives a source a new value. A source from Vault gets it at a new path, since only the path shows in the files.
func (r *repository) setNewValue(source *sourceFile) {
	source.value = harness.Value()
	if source.fromVault {
		source.path = r.name("path")
		r.vault.Put(source.path, vaults.Fields{"token": source.value})
	}
}

func (r *repository) manifests() string {
	var files strings.Builder
	for _, name := range slices.Sorted(maps.Keys(r.teams)) {
		team := r.teams[name]
		spec := []string{
			"namespace: " + team.home, "maxSubtenants: 100", team.roles, team.limit,
			"access: [{clusterRole: view, subjects: [{kind: Group, name: " + team.group + "}]}]",
		}
		if team.adopted {
			fmt.Fprintf(&files, "---\n{apiVersion: v1, kind: Namespace, metadata: {name: %s, labels: {repo: platform, allotment.dev/tenant: %s}}}\n", team.home, name)
		}
		files.WriteString(tenantYAML(name, "repo: platform, tier: "+team.tier, strings.Join(slices.DeleteFunc(spec, func(field string) bool { return field == "" }), ", ")))
	}
	for _, name := range slices.Sorted(maps.Keys(r.sources)) {
		source := r.sources[name]
		marks := fmt.Sprintf("labels: {repo: platform, allotment.dev/role: %s}, annotations: {allotment.dev/on-conflict: Adopt, allotment.dev/tenants: %q}", name, source.audience)
		if source.fromVault {
			fmt.Fprintf(&files, "---\napiVersion: allotment.dev/v1alpha1\nkind: VaultSecret\nmetadata: {namespace: garden, name: %s, labels: {repo: platform}}\n"+
				"spec: {address: %q, path: secret/data/%s, auth: {tokenSecretRef: {name: vault-token}}, template: {%s}}\n", name, r.vault.Address, source.path, marks)
		} else {
			fmt.Fprintf(&files, "---\napiVersion: v1\nkind: Secret\nmetadata: {namespace: garden, name: %s, %s}\nstringData: {token: %s}\n", name, marks, source.value)
		}
	}
	return files.String()
}
