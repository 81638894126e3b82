package chaos

import (
	"encoding/base64"
	"fmt"
	"strings"

	"github.com/allotment-dev/allotment/test/harness"
)

// rule is something that must always hold. README.md says what violates each of the product's promises.
type rule string

const (
	ruleOnlyOurs       rule = "no source or foreign object is changed"
	ruleNamespacesStay rule = "no namespace goes that the rules keep"
	ruleEntitled       rule = "a value reaches only those entitled to it"
	ruleCopiesStay     rule = "a copy that stays wanted is never absent"
	ruleProtected      rule = "what is protected stays"
	ruleFolders        rule = "a folder has no namespace"
	ruleNoLeak         rule = "no value is in logs, Events, status or metrics"
	ruleConverges      rule = "everything converges and goes quiet"
	ruleGreenMeansSeen rule = "nothing is green that the leader cannot see"
	ruleWithinBudget   rule = "no raise takes a subtree over its budget"
	ruleAccess         rule = "a RoleBinding has those whom spec.access names"
	rulePullSecrets    rule = "a ServiceAccount loses no entry but ours, and gets none but a copy's"
	ruleGuards         rule = "the guards refuse what they should"
	ruleRestarts       rule = "a workload is restarted only as its owner has asked"
	ruleWaves          rule = "no value passes a closed wave"
	ruleUnused         rule = "a value that is called unused is unused"
	ruleVault          rule = "a Secret from Vault keeps its last good value"
	ruleLeases         rule = "no credential is revoked while a pod has it"
	ruleExpiry         rule = "no preview ends early or unwarned"
	ruleIsolation      rule = "one failure holds up nothing else"
	ruleNoCrash        rule = "nothing crashes"
)

type violation struct {
	rule   rule
	detail string
}

func (h *history) report(broken rule, format string, args ...any) {
	h.violations = append(h.violations, violation{broken, fmt.Sprintf("at revision %d, ", h.revision) + fmt.Sprintf(format, args...)})
}

// findLeak looks for a value of a source in text, plain or in base64. It quotes the text around the first one, or
// returns "".
func findLeak(text string) string {
	for _, sign := range []string{harness.Canary, base64.StdEncoding.EncodeToString([]byte(harness.Canary[:12]))} {
		if start := strings.Index(text, sign); start >= 0 {
			return fmt.Sprintf("%q", text[max(0, start-200):min(len(text), start+60)])
		}
	}
	return ""
}
