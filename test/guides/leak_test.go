package guides_test

import (
	"net/url"

	"github.com/allotment-dev/allotment/hack/standin"
	"github.com/allotment-dev/allotment/test/harness"
)

func handleALeak(r reader) {
	const password = harness.Canary + "first/p@ss"
	db := harness.Secret(harness.GardenNamespace, "db")
	r.Edit(db, func() { db.Data["password"] = []byte(password) })
	r.Allotment("wait", "secret/db").OK()
	r.deploy(standin.Deployment("blog-prod", "api", "db"), standin.Deployment("shop-prod", "api", "db"))
	r.KubectlWithInput(`{apiVersion: batch/v1, kind: CronJob, metadata: {namespace: shop-prod, name: backup}, spec: {schedule: "@daily", suspend: true,
  jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: backup, image: backup,
    args: ["postgres://shop:`+url.QueryEscape(password)+`@db/shop"]}]}}}}}}`, "create", "--filename=-").OK()
	r.guide.files = map[string][]byte{"old-password.txt": []byte(password + "\n")}
	r.followGuide()
}
