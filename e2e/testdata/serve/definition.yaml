apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gauges.serve.example.com}
spec:
  group: serve.example.com
  scope: Cluster
  names: {kind: Gauge, plural: gauges, shortNames: [gg]}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-preserve-unknown-fields: true
          properties: {colour: {type: string}}
      selectableFields: [{jsonPath: .colour}]
      additionalPrinterColumns:
        - {name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status'}
        - {name: Others, type: string, jsonPath: ".status.conditions[?(@.type!='Ready')].type"}
        - {name: Since, type: date, jsonPath: '.status.conditions[0].lastTransitionTime'}
        - {name: Level, type: integer, jsonPath: .level}
        - {name: Ratio, type: number, jsonPath: .ratio}
        - {name: Sealed, type: boolean, jsonPath: .sealed}
        - {name: Marks, type: string, jsonPath: .marks}
        - {name: Last, type: string, jsonPath: '.marks[-1]'}
        - {name: Zone, type: string, jsonPath: '.metadata.labels.example\.com/zone', priority: 1}
        - {name: Again, type: string, jsonPath: ".metadata.labels['example\\.com/zone']", priority: 1}
