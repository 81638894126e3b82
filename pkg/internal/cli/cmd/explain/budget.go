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

// isAboutBudget holds for the ResourceQuota that budgets are cut into, unless a source has its name.
func (w *explainer) isAboutBudget(ctx context.Context) bool {
	if w.kind.ID != kinds.ResourceQuotas || w.key.Name != v1alpha1.QuotaName {
		return false
	}
	found, err := w.hub.GetMetadata(ctx, w.kind.Resource(), w.key.Namespace, w.key.Name)
	return err != nil || snapshot.WhyUnmarked(w.hub.Rules, w.kind, found).IsSet()
}

// explainBudget says, for each key and cluster, what a tenant asks for, of whom, and why it gets that or not.
func (w *explainer) explainBudget(ctx context.Context, target string) (Explanation, error) {
	if _, err := w.readTarget(ctx, target); err != nil {
		return Explanation{}, err
	}
	if w.tenant == nil {
		return Explanation{}, fmt.Errorf("%s has no Tenant, and only tenants have budgets", w.Target)
	}
	w.Connect(ctx, w.members())
	if err := w.ReadTree(ctx); err != nil {
		return Explanation{}, err
	}
	if err := w.ReadQuotas(ctx, "The ResourceQuotas were not read, so this goes by the Tenant's status"); err != nil {
		return Explanation{}, err
	}
	all, _ := w.QuotaLines()
	w.Source, w.Result = "the quota that it asks for", Yes
	for _, line := range all[w.tenant.Name] {
		w.checkLine(line)
	}
	if refusal := budget.RulesOf(w.World).Refusal(w.chain()); refusal.IsSet() {
		w.addQuota(Check{Result: No}, refusal.Advice())
	} else if len(w.Checks) == 0 {
		w.Source = "a quota"
		w.addQuota(Check{Result: No}, text.Cause("Neither it nor an ancestor has a spec.quota, so no budget limits it"))
	}
	for _, lack := range w.MissingRights {
		w.add(Check{Rule: ruleRights, Result: Unknown, Object: w.Target}, text.Advice{Cause: lack})
	}
	return w.Explanation, nil
}

func (w *explainer) checkLine(l snapshot.QuotaLine) {
	check, ready := Check{Cluster: l.Cluster, Result: Yes}, condition.Ready(w.tenant.Status.Conditions)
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
	w.addQuota(check, says)
}

func (w *explainer) addQuota(check Check, says text.Advice) {
	check.Rule, check.Object = ruleQuota, "Tenant "+w.tenant.Name
	w.add(check, says)
	if check.Result != Yes && w.Result != No {
		w.Result = check.Result
	}
}
