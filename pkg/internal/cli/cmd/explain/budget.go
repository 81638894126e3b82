package explain

import (
	"context"
	"fmt"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/pkg/internal/cli/snapshot"
	"github.com/allotment-dev/allotment/pkg/internal/decide/budget"
	"github.com/allotment-dev/allotment/pkg/internal/model/condition"
	"github.com/allotment-dev/allotment/pkg/internal/model/kinds"
	"github.com/allotment-dev/allotment/pkg/internal/model/text"
)

const ruleQuota = "quota"

// isAboutBudget says whether the user asks about quota/allotment, the ResourceQuota that holds a tenant's part of its
// budgets. That is not so if a source has the same name.
func (e *explainer) isAboutBudget(ctx context.Context) bool {
	if e.kind.ID != kinds.ResourceQuotas || e.key.Name != v1alpha1.QuotaName {
		return false
	}
	found, err := e.hub.GetMetadata(ctx, e.kind.Resource(), e.key.Namespace, e.key.Name)
	return err != nil || snapshot.WhyUnmarked(e.hub.Rules, e.kind, found).IsSet()
}

// explainBudget says, for each key and cluster, what a tenant asks for, of whom, and why it gets that or not.
func (e *explainer) explainBudget(ctx context.Context, target string) (Explanation, error) {
	if _, err := e.readTarget(ctx, target); err != nil {
		return Explanation{}, err
	}
	if e.tenant == nil {
		return Explanation{}, fmt.Errorf("%s has no Tenant, and only tenants have budgets", e.Target)
	}
	e.Connect(ctx, e.members())
	if err := e.ReadTree(ctx); err != nil {
		return Explanation{}, err
	}
	if err := e.ReadQuotas(ctx, "The ResourceQuotas were not read, so this goes by the Tenant's status"); err != nil {
		return Explanation{}, err
	}
	all, _ := e.QuotaLines()
	e.Source, e.Result = "the quota that it asks for", Yes
	for _, line := range all[e.tenant.Name] {
		e.checkLine(line)
	}
	if refusal := budget.KeyRulesOf(e.World).Refusal(e.chain()); refusal.IsSet() {
		e.addQuota(Check{Result: No}, refusal.Advice())
	} else if len(e.Checks) == 0 && e.isFolder() {
		e.Source = "a quota"
		e.addQuota(Check{Result: No}, text.Cause("It is a folder without a spec.quota, so it has neither a budget nor a namespace to limit"))
	} else if len(e.Checks) == 0 {
		e.Source = "a quota"
		e.addQuota(Check{Result: No}, text.Cause("Neither it nor an ancestor has a spec.quota, so no budget limits it"))
	}
	for _, lack := range e.MissingRights {
		e.add(Check{Rule: ruleRights, Result: Unknown, Object: e.Target}, text.Advice{Cause: lack})
	}
	return e.Explanation, nil
}

func (e *explainer) checkLine(l snapshot.QuotaLine) {
	check, ready := Check{Cluster: l.Cluster, Result: Yes}, condition.Ready(e.tenant.Status.Conditions)
	says := text.Cause("%s: its spec.quota asks for %s of the budget of Tenant %q", l.Resource, l.Asked, l.From)
	if l.From == "" {
		says = text.Cause("%s: its spec.quota is a budget of %s", l.Resource, l.Asked)
	} else if !l.Budget {
		says = text.Cause("%s: by the nearest defaultQuota, or else as zero, it asks for %s of the budget of Tenant %q", l.Resource, l.Asked, l.From)
	}
	says.Cause += ", and has " + snapshot.AmountWords(l.Granted)
	switch differs := l.Granted == nil || !l.Granted.Equal(*l.Asked); {
	case l.Problem.IsSet():
		check.Result, says = No, l.Problem.Advice()
	case differs && ready.Reason != v1alpha1.ReasonSynced && ready.IsSet():
		check.Result, says.Cause = No, says.Cause+". "+ready.Message
	case differs && l.Cluster.IsHub():
		check.Result, says.Remedy = Pending, askAgain
	}
	e.addQuota(check, says)
}

func (e *explainer) addQuota(check Check, says text.Advice) {
	check.Rule, check.Object = ruleQuota, "Tenant "+e.tenant.Name
	e.add(check, says)
	if check.Result != Yes && e.Result != No {
		e.Result = check.Result
	}
}
