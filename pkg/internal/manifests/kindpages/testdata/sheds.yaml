spec:
  group: example.com
  scope: Cluster
  names: {plural: sheds, singular: shed, shortNames: [sh, shd]}
  versions:
    - name: v1
      schema:
        openAPIV3Schema:
          x-kubernetes-validations: [{rule: "true", message: "the name must be <plot>--<name>"}]
          properties:
            spec:
              required: [tools]
              properties:
                tools:
                  description: "Each is named <a>|<b>, with *stars*\nand `<code>`."
                  type: array
                  minItems: 1
                  maxItems: 8
                  items:
                    type: object
                    properties:
                      kind: {type: string, default: rake, enum: ["", rake], pattern: ^(rake|)$}
                owners: {type: object, properties: {matchExpressions: {type: array}}}
                airing: {type: string, x-kubernetes-validations: [{rule: "duration(self) > duration('0s')", message: must be positive}]}
            status:
              properties:
                stock: {type: object, maxProperties: 4, additionalProperties: {x-kubernetes-int-or-string: true}}
