// Inputs of any size, for tests and benchmarks.

export const times = (count: number, write: (index: number) => string, between = "") =>
  Array.from({ length: count }, (_, index) => write(index)).join(between);

export const fleet = (clusters: number, token = "demo") =>
  times(
    clusters,
    (index) => `apiVersion: v1
kind: Secret
metadata:
  name: cluster-${index}
  namespace: argocd
  labels:
    argocd.argoproj.io/secret-type: cluster
    env: prod
    region: region-${index % 7}
    tier: ${index % 2 ? "core" : "gold"}
  annotations:
    revision: v1.${index % 5}.0
stringData:
  name: Shop_${index}
  server: https://cluster-${index}.example.com
  config: |
    {"bearerToken": "${token}", "tlsClientConfig": {"insecure": false}}
`,
    "---\n",
  );

const everyProdCluster = `clusters:
        selector:
          matchLabels:
            env: prod
          matchExpressions:
            - {key: tier, operator: NotIn, values: [edge]}
        values:
          replicas: "3"`;

export const appset = ({
  generator = everyProdCluster,
  name = "{{.nameNormalized}}-shop",
} = {}) => `apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: shop
  namespace: argocd
spec:
  goTemplate: true
  generators:
    - ${generator}
  template:
    metadata:
      name: ${JSON.stringify(name)}
      labels:
        region: '{{.metadata.labels.region}}'
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop.git
        targetRevision: '{{index .metadata.annotations "revision" | default "main"}}'
        path: 'deploy/{{.metadata.labels.env}}'
        helm:
          valuesObject:
            cluster: '{{.name | upper}}'
            replicas: '{{.values.replicas}}'
      destination:
        server: '{{.server}}'
        namespace: shop
`;

export const list = (key: string, count: number) =>
  `{list: {elements: [${times(count, (index) => `{${key}: v${index}}`, ", ")}]}}`;

export const matrix = (first: string, second: string) => `matrix: {generators: [${first}, ${second}]}`;

export const pods = (count: number) =>
  times(
    count,
    (index) =>
      `apiVersion: v1\nkind: Pod\nmetadata:\n  name: pod-${index}\n  labels:\n    env: prod\n    shard: s${index % 9}\n`,
    "---\n",
  );

const deployment = (index: number) => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: app-${index}
spec:
  selector:
    matchLabels: {app: app-${index}}
  template:
    metadata:
      labels: {app: app-${index}}
    spec:
      containers:
        - name: app
          image: app:1
          envFrom:
            - configMapRef: {name: config-${index}}
`;

/** A base and an overlay, half Deployments and half generated ConfigMaps. */
export const kustomizeTree = (resources: number) => ({
  "prod/kustomization.yaml": `resources: [../base]
namePrefix: prod-
namespace: shop
configMapGenerator:
  - name: config-0
    behavior: merge
    literals:
      - LEVEL=warn
`,
  "base/kustomization.yaml": `resources: [apps.yaml]\nconfigMapGenerator:\n${times(resources / 2, (index) => `  - name: config-${index}\n    literals: [LEVEL=info, INDEX=${index}]\n`)}`,
  "base/apps.yaml": times(resources / 2, deployment, "---\n"),
});
