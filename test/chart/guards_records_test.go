package chart

import (
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
	"github.com/allotment-dev/allotment/test/harness"
)

func TestOnlyTheControllerMayWriteARecord(t *testing.T) {
	t.Parallel()
	in := installed(t, "")
	in.startPod()
	db := harness.Annotated(harness.Source("db"), v1alpha1.AnnotationWaves+"=env=dev", v1alpha1.AnnotationRename+"=login")
	in.Create(db, harness.Tenant("shop"))
	in.AwaitWave(db, 2, v1alpha1.ReasonDelivered)
	in.Kubectl("create", "role", "keeper", "--namespace=garden", "--verb=*", "--resource=secrets").OK()
	in.Kubectl("create", "rolebinding", "keeper", "--namespace=garden", "--role=keeper", "--user=kim").OK()
	kim := in.As("kim")
	in.AwaitTrue("the rights", func() bool { return kim.May("delete", "", "secrets", harness.GardenNamespace) })
	const refusal = "keeps this Secret as a record"
	for _, name := range []string{"rotation.secrets.db", "allotment-history"} {
		record := harness.Secret(harness.GardenNamespace, name)
		in.AwaitTrue("the guard", func() bool { return apierrors.IsForbidden(kim.Client.Delete(in.Context(), record, client.DryRunAll)) })
		kim.Kubectl("delete", "secret", name, "--namespace=garden").Fails(refusal)
		kim.Kubectl("label", "secret", name, "--namespace=garden", v1alpha1.LabelRecord+"-").Fails(refusal)
	}
	kim.Kubectl("create", "secret", "generic", "forged", "--namespace=garden", "--type="+v1alpha1.SecretTypeRotation).Fails(refusal)
	kim.Kubectl("annotate", "secret", "db", "--namespace=garden", "note=mine").OK()
}
