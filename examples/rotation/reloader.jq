# Prints the kubectl commands that give Reloader's workloads the label restart-any, and a comment wherever something will differ.
# The input is the cluster's workloads, Secrets and ConfigMaps. docs/guides/from-reloader.md has the steps.

def reloader($prefix; $name): .[$prefix + "reloader.stakater.com/" + $name];
def own: .metadata.annotations // {};
def names: (. // "") | split(",") | map(gsub("^\\s+|\\s+$"; "") | select(. != ""));
def isTrue: IN("1", "t", "T", "true", "True", "TRUE");
def template: .spec.jobTemplate.spec.template // .spec.template // {};
def ourLabel: .metadata.labels["allotment.dev/on-rotation"];

# Reloader looks at the pod template's annotations only if the workload has none of its own for that kind of object.
def settings($kind):
  if own | [reloader("", $kind + "."; "auto"), reloader($kind + "."; "reload"), reloader(""; "search")] | any(. != null)
  then own else template | own end;
def followsAll($kind): settings($kind) | [reloader("", $kind + "."; "auto")] | any(isTrue);
def searches($kind): settings($kind) | reloader(""; "search") == "true";
def named($kind): settings($kind) | reloader($kind + "."; "reload") | names;
def excluded($kind): own | reloader($kind + "s.exclude."; "reload") | names;
def usesReloader: [("secret", "configmap", "secretproviderclass") as $kind | followsAll($kind), searches($kind), named($kind) != []] | any;

# An entry of a list for reload is a regular expression.
def matches($pattern): try test("^" + $pattern + "$") catch false;

# The names of the Secrets, or of the ConfigMaps, that the pods read.
def reads($kind):
  [ template.spec // {}
    | ((.containers[]?, .initContainers[]?) | (.envFrom[]?, .env[]?.valueFrom)), (.volumes[]? | ., .projected.sources[]?)
    | if $kind == "secret" then .secretRef, .secretKeyRef, .secret else .configMapRef, .configMapKeyRef, .configMap end
    | .secretName // .name // empty ] | unique;

# $object is null if it does not exist yet.
def reloadsFor($kind; $name; $object):
  ($object | own | reloader(""; "ignore")) != "true" and (excluded($kind) | index([$name]) | not) and (
    followsAll($kind) or any(named($kind)[]; . as $pattern | $name | matches($pattern))
    or (searches($kind) and ($object | own | reloader(""; "match")) == "true"));

# A workload that Allotment restarts for its copies already must keep those restarts.
def restartsFor($object): ourLabel == "restart" and $object.metadata.labels["allotment.dev/copy"] != null;

def ignored($objects):
  [ ("secret", "configmap") as $kind | reads($kind)[] as $name | $objects["\($kind)/\(.metadata.namespace)/\($name)"] as $object
    | select(reloadsFor($kind; $name; $object) or restartsFor($object) | not) | "\($kind)/\($name)" ];

def namedButUnread:
  [ ("secret", "configmap") as $kind | reads($kind) as $read | named($kind)[]
    | select(. as $pattern | $read | any(matches($pattern)) | not) | "\($kind)/\(.)" ];

(.items | map(select(.kind | IN("Secret", "ConfigMap")) | {key: "\(.kind | ascii_downcase)/\(.metadata.namespace)/\(.metadata.name)", value: {metadata}}) | from_entries) as $objects
| .items[] | select(.spec != null and usesReloader and ourLabel != "restart-any")
| "\(.kind | ascii_downcase) \(.metadata.name) -n \(.metadata.namespace)" as $it
| if .kind | IN("Job", "CronJob") then "# \($it): is left out, since Allotment never starts a Job"
  elif any(.metadata.ownerReferences[]?; .controller) then "# \($it): is left out, since Allotment restarts nothing that has a controller"
  elif .spec.workloadRef then "# \($it): is left out, since its pods are described in a Deployment; label it by hand"
  elif ourLabel == "reload" then "# \($it): is left out, since its label says that it reloads"
  else
    (namedButUnread | select(. != []) | "# \($it): is not restarted for \(join(", ") | @json), which it does not read"),
    (select(any(template.spec.volumes[]?; .csi.driver == "secrets-store.csi.k8s.io")) | "# \($it): is not restarted for its SecretProviderClass"),
    (select(own | reloader("deployment."; "paused-at")) | "# \($it): Reloader has paused it; run kubectl rollout resume"),
    # The annotation comes first, so that the label never stands without it. What it lists already stays.
    (own["allotment.dev/ignore-changes"] as $kept | ignored($objects) | select(. != []) | "kubectl annotate \($it) --overwrite allotment.dev/ignore-changes=\([$kept // empty] + . | join(",") | @sh)"),
    "kubectl label \($it) --overwrite allotment.dev/on-rotation=restart-any"
  end
