# Turns an original of Reflector's into an object for the garden, whose audience is the namespaces that Reflector serves now.
# The input is all Secrets, or all ConfigMaps, of the cluster. docs/guides/from-reflector.md has the steps.

def mark(key): .metadata.annotations["reflector.v1.k8s.emberstack.com/" + key];
def content: [.data // {}, .binaryData // {}];

(first(.items[] | select(.metadata.namespace == $from and .metadata.name == $name)) // error("\($from)/\($name) does not exist")) as $original

# Anyone can create a mirror, and one that is no longer allowed stays. Reflector keeps only the allowed ones up to date.
| [ .items[]
    | select(mark("reflects") == "\($from)/\($name)" and mark("reflected-version") == $original.metadata.resourceVersion)
    | select(content == ($original | content))
    | .metadata | select(.namespace != $garden) ]

# A source that names no audience would go to every tenant.
| if . == [] then error("\($from)/\($name) has no mirror that is up to date") else . end

# Each name gets shares of its own, with at most 60 namespaces, so that a list always fits into an annotation.
| [ group_by(.name)[] | range(0; length; 60) as $at | .[$at:$at + 60] ]
| [ to_entries[] | "mirrors-\(.key + 1)" as $share | .value
    | {"allotment.dev/namespaces.\($share)": (map(.namespace) | join(","))},
      (.[0].name | select(. != $name) | {"allotment.dev/rename.\($share)": .}) ] as $shares

| $original
| .metadata = {name: $name, namespace: $garden, annotations: ($shares + [{"allotment.dev/on-conflict": "Adopt"}] | add)}
