package rotation

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/allotment-dev/allotment/pkg/apis/v1alpha1"
)

func TestIgnoreChangesAsPeopleTypeIt(t *testing.T) {
	read := func(value string) *Workload {
		return ReadWorkload(&appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{
			Labels: map[string]string{v1alpha1.LabelOnRotation: "Restart-Any"}, Annotations: map[string]string{v1alpha1.AnnotationIgnoreChanges: value},
		}}, now)
	}
	for _, value := range []string{
		"secret/db, configmap/app.settings", "Secret/db,ConfigMap/app.settings,", "secrets/db\r\ncm/app.settings\r\n", " secret / db ; configmaps/app.settings",
		"secret/db\u00a0configmap/app.settings",
	} {
		w := read(value)
		if w.Skipped() != "" || !w.Ignores(secret("db")) || !w.Ignores(configMap("app.settings")) || w.Ignores(configMap("db")) {
			t.Errorf("%q gives %v, and %q", value, w.ignored, w.Skipped())
		}
	}
	for _, value := range []string{"db", "secret/", "secert/db", "secret/db/password", "secret/db-*", "secret/db, settings"} {
		if w := read(value); !strings.Contains(w.Skipped(), "neither secret/NAME nor configmap/NAME") || w.isRestartedFor(secret("other")) {
			t.Errorf("%q gives %q", value, w.Skipped())
		}
	}
}
