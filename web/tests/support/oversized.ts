import { appset, fleet, kustomizeTree, list, matrix, times } from "./inputs";

export interface Oversized {
  tool: "appset" | "kustomize";
  files: Record<string, string>;
  /** The folder to build. */
  dir?: string;
}

const withAppSet = (text: string, clusters = 1): Oversized => ({
  tool: "appset",
  files: { "clusters.yaml": fleet(clusters), "appset.yaml": text },
});
const template = (name: string) => withAppSet(appset({ name }));
const aliases = `a0: &a0 [x, x]\n${times(40, (index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}]\n`)}`;
const resource = (body: string): Oversized => ({
  tool: "kustomize",
  files: {
    "kustomization.yaml": "resources: [a.yaml]\n",
    "a.yaml": `apiVersion: v1\nkind: Thing\nmetadata: {name: a}\n${body}`,
  },
});

/** Inputs that are past a limit. Each shell must refuse them, and go on working. */
export const oversized: Record<string, Oversized> = {
  "YAML nested 5,000 deep": withAppSet(`${appset()}status: ${"[".repeat(5000)}${"]".repeat(5000)}\n`),
  "a block list nested 20,000 deep": withAppSet(`${appset()}status:\n${"- ".repeat(20_000)}a\n`),
  "YAML aliases": withAppSet(appset() + aliases),
  "200,000 documents": withAppSet(appset() + "---\na: 1\n".repeat(200_000)),
  "17 MB of dense YAML": withAppSet(appset() + `---\nitems: [${"a,".repeat(450_000)}]\n`.repeat(19)),
  "a list of 900,000 maps": withAppSet(`${appset()}status:\n${"- a: b\n".repeat(900_000)}`),
  "a matrix of 9 million rows": withAppSet(appset({ generator: matrix(list("a", 3000), list("b", 3000)) })),
  "a gigabyte of output": withAppSet(appset({ name: '{{repeat 1000000 "x"}}' }), 1000),
  "range over a huge number": template("{{range 9999999999}}{{end}}"),
  "nested ranges that print nothing": template("{{range 3000}}{{range 3000}}{{range 3000}}{{end}}{{end}}{{end}}"),
  recursion: template('{{define "a"}}{{template "a"}}{{end}}{{template "a"}}'),
  "5,000 nested ifs": template(`${"{{if true}}".repeat(5000)}${"{{end}}".repeat(5000)}`),
  repeat: template('{{repeat 9999999999 "x"}}'),
  until: template("{{until 2000000000}}"),
  seq: template("{{seq 2000000000}}"),
  indent: template('{{indent 2000000000 "x"}}'),
  "a wide printf": template('{{range 9999}}{{$_ := printf "%999999d%999999d" 1 1}}{{end}}'),
  "a string doubled": template('{{$s := "x"}}{{range 60}}{{$s = print $s $s}}{{end}}'),
  "a list doubled": template("{{$l := list 1}}{{range 60}}{{$l = list $l $l}}{{end}}{{$l}}"),
  "a dict that holds itself": template('{{$d := dict}}{{$_ := set $d "d" $d}}{{$d}}'),
  "key generation": template('{{range 99}}{{genPrivateKey "rsa"}}{{end}}'),
  bcrypt: template("{{range 999}}{{bcrypt (print .)}}{{end}}"),
  "cyclic kustomizations": {
    tool: "kustomize",
    dir: "a",
    files: { "a/kustomization.yaml": "resources: [../b]\n", "b/kustomization.yaml": "resources: [../a]\n" },
  },
  "6,000 resources": { tool: "kustomize", dir: "prod", files: kustomizeTree(6000) },
  "a dense resource": resource(`spec: [${"{a: b},".repeat(490_000)}]\n`),
  "aliases in a resource": resource(aliases),
  "a resource nested 5,000 deep": resource(`spec: ${"[".repeat(5000)}${"]".repeat(5000)}\n`),
};
