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

const application = (name: string, source: string) => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: ${name}, namespace: argocd}
spec:
  project: default
  source: {repoURL: 'https://git.example.com/shop.git', ${source}}
  destination: {name: in-cluster, namespace: ${name}}
`;

/** Two thirds patched overlays on ten bases, and a third charts with values of their own. */
export function repository(applications: number) {
  const files: Record<string, string> = {};
  for (let index = 0; index < applications; index++) {
    const [name, shared] = [`app-${index}`, index % 10];
    if (index % 3 === 2) {
      files[`apps/${name}.yaml`] = application(
        name,
        `path: charts/${shared}, helm: {valueFiles: [/values/${name}.yaml]}`,
      );
      files[`values/${name}.yaml`] = "level: warn\n";
      files[`charts/${shared}/Chart.yaml`] = "{apiVersion: v2, name: web, version: 1.0.0}\n";
      files[`charts/${shared}/templates/web.yaml`] =
        `${deployment(0)}---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: config-0\ndata:\n  LEVEL: {{ .Values.level }}\n`;
    } else {
      files[`apps/${name}.yaml`] = application(name, `path: overlays/${name}`);
      files[`overlays/${name}/app.env`] = "LEVEL=warn\n";
      files[`overlays/${name}/kustomization.yaml`] = `resources: [../../bases/${shared}]
patches: [{target: {kind: Deployment}, patch: '[{"op": "add", "path": "/spec/replicas", "value": ${index}}]'}]
configMapGenerator: [{name: config-0, envs: [app.env]}]
`;
      files[`bases/${shared}/kustomization.yaml`] = "resources: [web.yaml]\n";
      files[`bases/${shared}/web.yaml`] = deployment(0);
    }
  }
  return files;
}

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

/** A Deployment of three Pods, with a Service and a ConfigMap. */
export const labWorkload = (index: number) => `apiVersion: apps/v1
kind: Deployment
metadata: {name: app-${index}}
spec:
  replicas: 3
  selector: {matchLabels: {app: app-${index}}}
  template:
    metadata: {labels: {app: app-${index}}}
    spec: {containers: [{name: app, image: "app:1", envFrom: [{configMapRef: {name: app-${index}}}]}]}
---
{apiVersion: v1, kind: Service, metadata: {name: app-${index}}, spec: {selector: {app: app-${index}}, ports: [{port: 80}]}}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: app-${index}}, data: {LEVEL: info}}
`;
