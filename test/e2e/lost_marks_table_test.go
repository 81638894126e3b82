package e2e

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

// lostMarks says what must happen when any label, annotation, field or flag is lost. Labels and annotations are listed under the
// names of their Go constants. TestEveryMarkHasARow fails if one is missing here.
var lostMarks = map[string]outcome{
	// What people write on a source.
	"AnnotationTenants":            holdsSource(v1alpha1.AnnotationTenants),
	"AnnotationNamespaces":         holdsSource(v1alpha1.AnnotationNamespaces, "=ci"),
	"AnnotationNamespaceSelector":  holdsSource(v1alpha1.AnnotationNamespaceSelector, "=use=ci", v1alpha1.AnnotationNamespaces+"=*"),
	"AnnotationKeys":               holdsSource(v1alpha1.AnnotationKeys, "=ca"),
	"AnnotationRename":             holdsSource(v1alpha1.AnnotationRename, "=NAME-renamed"),
	"AnnotationSubstitute":         holdsSource(v1alpha1.AnnotationSubstitute, "=WHO=tenant"),
	"AnnotationRequired":           holdsSource(v1alpha1.AnnotationRequired, "=true"),
	"AnnotationDeletionPolicy":     holdsSource(v1alpha1.AnnotationDeletionPolicy, "=Retain"),
	"AnnotationImagePullSecretFor": holdsSource(v1alpha1.AnnotationImagePullSecretFor, "=default"),
	"AnnotationProtected":          holdsSource(v1alpha1.AnnotationProtected, "=true"),
	"AnnotationWaves":              holdsSource(v1alpha1.AnnotationWaves, "=tier=gold"),
	"AnnotationSoak":               holdsSource(v1alpha1.AnnotationSoak, "=manual", v1alpha1.AnnotationWaves+"=tier=gold"),
	"AnnotationOnConflict":         changesNothingOnSource(v1alpha1.AnnotationOnConflict + "=Overwrite"),
	"AnnotationMaxAge":             changesNothingOnSource(v1alpha1.AnnotationMaxAge + "=90d"),
	"AnnotationExpiresAt":          changesNothingOnSource(v1alpha1.AnnotationExpiresAt + "=2099-01-01"),
	"AnnotationUnset":              changesNothingOnSource(v1alpha1.AnnotationUnset + "=keys"),
	"LabelRole":                    holdsCopiesOfAReplacedSource,
	"AnnotationPaused":             takesEffect("Removing it is the way to resume, and lets through only what the other marks allow."),

	// What people write on a Tenant or a Subtenant.
	"Tenant.parent":          holdsTenant(v1alpha1.TenantSpec{Parent: "silver"}),
	"Tenant.roles":           holdsTenant(v1alpha1.TenantSpec{Roles: v1alpha1.Roles{}}),
	"Tenant.deniedRoles":     holdsTenant(v1alpha1.TenantSpec{DeniedRoles: v1alpha1.Roles{"for-all"}}),
	"Tenant.memberSelector":  holdsTenant(v1alpha1.TenantSpec{MemberSelector: &metav1.LabelSelector{}}),
	"Tenant.membersOnly":     holdsTenant(v1alpha1.TenantSpec{MembersOnly: new(true)}),
	"Tenant.quota":           holdsTenant(v1alpha1.TenantSpec{Quota: harness.Quota("pods=3")}),
	"Tenant.maxSubtenantTTL": holdsTenant(v1alpha1.TenantSpec{MaxSubtenantTTL: harness.Duration(time.Hour)}, "other"),
	"Tenant.namespaceMetadata": holdsTenant(v1alpha1.TenantSpec{
		NamespaceMetadata: v1alpha1.NamespaceMetadata{Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"}},
	}),
	"Tenant.deletionPolicy": changesNothingOnTenant(v1alpha1.TenantSpec{DeletionPolicy: v1alpha1.DeletionPolicyRetain}),
	"Tenant.protected":      changesNothingOnTenant(v1alpha1.TenantSpec{Protected: new(true)}),
	"Tenant.maxSubtenants":  changesNothingOnTenant(v1alpha1.TenantSpec{MaxSubtenants: 1}),
	"Tenant.defaultQuota":   changesNothingOnTenant(v1alpha1.TenantSpec{DefaultQuota: harness.Quota("pods=3")}),
	"Tenant.namespace":      harmless("The API server refuses to change it."),
	"Tenant.folder":         harmless("The API server refuses to change it."),
	"Tenant.access":         takesEffect("Removing it is the way to shut people out, which must not wait."),
	"Subtenant.roles":       keepsRolesOfSubtenant,
	"Subtenant.ttl":         testedIn("TestMistypedTTLDeletesNothing"),
	"Subtenant.quota":       harmless("The team's default applies, within its budget, and nothing is evicted."),
	"AnnotationRenewedAt":   harmless("The status keeps the last renewal."),
	"AnnotationAdopted":     changesNothingOnTenant(v1alpha1.TenantSpec{}, v1alpha1.AnnotationAdopted+"=true"),
	"AnnotationEpoch":       testedIn("TestLeakedPasswordDoesNotComeBack"),
	"AnnotationReuseValues": testedIn("TestLeakedPasswordDoesNotComeBack"),

	// What Allotment writes on a copy.
	"LabelCopy":                    changesNothingOnCopy(v1alpha1.LabelCopy),
	"AnnotationSource":             changesNothingOnCopy(v1alpha1.AnnotationSource),
	"AnnotationID":                 changesNothingOnCopy(v1alpha1.AnnotationID),
	"AnnotationKind":               changesNothingOnCopy(v1alpha1.AnnotationKind),
	"AnnotationSourceNamespaceUID": changesNothingOnCopy(v1alpha1.AnnotationSourceNamespaceUID),
	"AnnotationCopyPolicy":         changesNothingOnCopy(v1alpha1.AnnotationCopyPolicy),
	"AnnotationChangedAt":          changesNothingOnCopy(v1alpha1.AnnotationChangedAt),
	"AnnotationPulledBy":           changesNothingOnCopy(v1alpha1.AnnotationPulledBy),
	"AnnotationSetLabels":          changesNothingOnCopy(v1alpha1.AnnotationSetLabels),
	"AnnotationSetAnnotations":     changesNothingOnCopy(v1alpha1.AnnotationSetAnnotations),
	"AnnotationShare":              harmless("The copy's keys and content then tell which share made it."),
	"AnnotationSourceTenant":       harmless("The copy is written again from its source, or else held."),
	"AnnotationKeysChangedAt":      harmless("Every key then counts as changed."),
	"AnnotationChange":             harmless("It only tells which value a pod has."),
	"AnnotationRetainedFrom":       harmless("The object is then foreign, and is left alone."),
	"AnnotationSetPullSecrets":     harmless("The entries then count as somebody else's, and stay."),
	"AnnotationAddedPullSecrets":   harmless("The entries then count as somebody else's, and stay."),
	"AnnotationFilledIn":           harmless("The fields are learnt again."),
	"AnnotationSetByServer":        harmless("The annotations are learnt again."),
	"FinalizerCRDs":                testedIn("TestDeletingTheManifestAgainAndAgainSparesTheCRDs"),
	"LabelAccess":                  testedIn("TestAccessReachesDownAndIsRepairedAndWithdrawn"),

	// What Allotment writes on a namespace.
	"LabelTenant":         changesNothingOnNamespace(v1alpha1.LabelTenant),
	"LabelProtected":      changesNothingOnNamespace(v1alpha1.LabelProtected),
	"LabelDepthSuffix":    changesNothingOnNamespace("NAME" + v1alpha1.LabelDepthSuffix),
	"AnnotationTenantUID": changesNothingOnNamespace(v1alpha1.AnnotationTenantUID),
	"AnnotationCreated":   changesNothingOnNamespace(v1alpha1.AnnotationCreated),

	// What Allotment writes elsewhere.
	"AnnotationRemembered":       harmless("The leader writes it again. It is not needed unless the source loses an annotation too."),
	"AnnotationRecord":           testedIn("TestRecordThatIsLostOrEditedShutsTheWaves"),
	"AnnotationRecordOf":         testedIn("TestRecordThatIsLostOrEditedShutsTheWaves"),
	"LabelRecord":                testedIn("TestRecordThatIsLostOrEditedShutsTheWaves"),
	"AnnotationRenaming":         takesEffect("Removing it is the way to call a rename off. A namespace still belongs to one Tenant only."),
	"LabelReadersOf":             harmless("The ClusterRole is then somebody else's. It gains no name and no subject, and goes with its Tenant."),
	"AnnotationPromoted":         harmless("A wave opens only with it."),
	"AnnotationRestartedFor":     testedIn("TestRestartThatIsUndoneIsNotRepeatedWithinTheMinute"),
	"AnnotationIgnoreChanges":    harmless("The workload is restarted for those objects too."),
	"LabelOnRotation":            harmless("The workload is no longer restarted, and `wait --unused` still names its pods."),
	"LabelSelfMade":              testedIn("TestReplacedTenantOrNamespaceGainsNothing"),
	"AnnotationSubtenantCreated": harmless("The Tenant is then not deleted with its Subtenant."),
	"AnnotationAllowDelete":      harmless("A CRD is deleted only with it."),
	"AnnotationHub":              harmless("What lacks it in a member is foreign, and is left alone."),
	"AnnotationClusterUID":       harmless("It is read from the member again."),
	"AnnotationTokenTTL":         harmless("The token is renewed for as long as it was granted, and other hubs keep the permanent token."),
	"AnnotationSwitchingToken":   harmless("It only adds to a message. The next join still deletes the permanent token."),
	"AnnotationLeaving":          harmless("The hub serves the member again if it still can, until leave is run again."),
	"AnnotationHubLeft":          harmless("Another hub's leave then keeps the account and the guards."),
	"AnnotationMembers":          harmless("A namespace in a member is deleted only with it."),
	"FinalizerMembers":           harmless("A namespace in a member is deleted only with it."),
	"LabelQuota":                 harmless("The ResourceQuota is then foreign, and stays in force."),
	"AnnotationChargedTo":        harmless("It only decides whose budget a quota counts towards, and is written again."),
	"AnnotationRaisingTo":        harmless("A limit is raised only with it."),
	"AnnotationGranted":          harmless("It only decides whose share comes first, and is written again."),

	// A VaultSecret, and what it writes. The labels and annotations of its template are those of a source.
	"VaultSecret.address":           requiredField,
	"VaultSecret.auth":              requiredField,
	"VaultSecret.path":              requiredField,
	"VaultSecret.allowInsecureHTTP": harmless("Vault is then not asked, and the last value stays."),
	"VaultSecret.caSecretRef":       harmless("Vault is then not trusted, and the last value stays."),
	"VaultSecret.vaultNamespace":    testedIn("TestFieldThatGuardsSomethingCannotBeDropped"),
	"VaultSecret.revokeDelay":       testedIn("TestFieldThatGuardsSomethingCannotBeDropped"),
	"VaultSecret.revokeWhenUnused":  testedIn("TestFieldThatGuardsSomethingCannotBeDropped"),
	"VaultSecret.template":          testedIn("TestMisplacedAudienceAndDroppedTypeHold"),
	"VaultSecret.refreshInterval":   decidesNothing,
	"VaultSecret.timeout":           decidesNothing,
	"AnnotationRefresh":             decidesNothing,
	"AnnotationVaultRetained":       testedIn("TestRetainEndsOnlyByDelete"),
	"LabelVaultManaged":             testedIn("TestSecretFollowsItsTemplateAndIsRepaired"),
	"AnnotationVaultID":             harmless("A Secret that is not known to be ours is left alone."),
	"AnnotationVaultWritten":        harmless("It is written again with the next answer. It is not needed unless that answer is stale too."),
	"AnnotationVaultStaticRole":     harmless("Waves then stay shut until they open by evidence."),
	"AnnotationVaultSetLabels":      harmless("The labels then count as somebody else's, and stay."),
	"AnnotationVaultSetAnnotations": harmless("The annotations then count as somebody else's, and stay."),

	"MemberCluster.kubeconfigSecretRef": requiredField,

	// The flags of `allotment run`.
	"--source-selector":          refusesToStart("tier=shared"),
	"--exclude-namespaces":       refusesToStart("ops-*"),
	"--require-audience":         refusesToStart("true"),
	"--tenant-kinds":             refusesToStart("configmaps"),
	"--skip-metadata":            refusesToStart("example.com/owner"),
	"--default-deletion-policy":  refusesToStart("Retain"),
	"--role-label":               testedIn("TestMistypedRoleLabelOrSelectorHoldsCopiesUntilPrune"),
	"--garden-namespace":         testedIn("TestRunWithOtherFlagsDoesNotForgetAnAudience"),
	"--namespace-prefix":         harmless("A Tenant keeps the namespace that it has."),
	"--kinds":                    testedIn("TestRunWithOtherFlagsDoesNotForgetAnAudience"),
	"--keep-metadata":            takesEffect("Copies lose labels and annotations that their source still has, and no value."),
	"--prune-delay":              harmless("It applies only to a source that has been withdrawn."),
	"--unset":                    harmless("The controller then refuses to start, or has published the new flags already."),
	"--allow-unsafe-kubeconfigs": harmless("Such a member is then refused, and keeps what it has."),
	"--restart-workloads":        harmless("Nothing is restarted, and `wait --unused` still names the pods."),
	"--restart-delay":            decidesNothing,
	"--reload-delay":             decidesNothing,
	"--max-concurrent-restarts":  decidesNothing,
	"--max-concurrent-writes":    decidesNothing,
	"--kubeconfig":               decidesNothing,
	"--leader-elect":             decidesNothing,

	"--metrics-bind-address":      decidesNothing,
	"--health-probe-bind-address": decidesNothing,
	"--pprof-bind-address":        decidesNothing,
}

var (
	decidesNothing = harmless("It has no say in who gets or keeps what.")
	requiredField  = harmless("The API server refuses the object without it.")
)
