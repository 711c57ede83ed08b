package glossary

var values = map[string]string{
	"operator: In":           "The label is there, and has one of the values.",
	"operator: NotIn":        "The label has none of the values, or is not there at all.",
	"operator: Exists":       "The key is there, whatever its value.",
	"operator: DoesNotExist": "The label is not there.",
	"operator: Gt":           "The Node's label is a whole number greater than the value.",
	"operator: Lt":           "The Node's label is a whole number less than the value.",
	"behavior: create":       "Makes a new object. It is an error if an earlier layer has one of this name.",
	"behavior: merge":        "Keeps the earlier layer's keys, and adds or overrides these. A file is one key, so it is replaced whole.",
	"behavior: replace":      "Drops all of the earlier layer's keys, and has only these.",
}

var selectorFields = map[string]string{
	"selector":          "Picks by labels. Every requirement in it must hold.",
	"matchLabels":       "Each of these labels must be there, with exactly this value.",
	"matchExpressions":  "Each of these must hold, as must matchLabels. There is no OR between them, only among the values of one In.",
	"podSelector":       "Picks Pods by their labels. {} picks every Pod.",
	"namespaceSelector": "Picks namespaces by their labels. {} picks every namespace.",
	"nodeSelector":      "The Pod runs only on a Node that has all of these labels.",
	"nodeSelectorTerms": "A Node must meet one of these terms, and every requirement within that term.",
	"topologyKey":       "Nodes with the same value of this label count as one place.",

	"argocd.argoproj.io/secret-type": "With the value cluster, Argo CD takes this Secret for a cluster. The Secret's labels are then the cluster's.",
}

var applicationSetFields = map[string]string{
	"generators":              "Each gives parameter sets, and each parameter set makes one Application.",
	"clusters":                "Gives a parameter set for each cluster that its selector matches: name, nameNormalized, server, project and metadata.",
	"list":                    "Gives each of its elements as a parameter set.",
	"git":                     "Gives a parameter set for each matching folder of a repository, or from the content of each matching file.",
	"matrix":                  "Pairs every row of its first child with every row of its second, which may use the first's parameters.",
	"merge":                   "Gives the rows of its first child. A row of a later child overrides the one whose mergeKeys are equal.",
	"mergeKeys":               "The parameters on which rows must agree to be merged.",
	"scmProvider":             "Gives a parameter set for each repository, or branch, of an organization.",
	"pullRequest":             "Gives a parameter set for each open pull request.",
	"clusterDecisionResource": "Gives a parameter set for each cluster that another resource's status lists.",
	"flatList":                "Gives one parameter set in all, whose clusters is the list of the matching clusters.",
	"elementsYaml":            "More elements, as a text of YAML. In a matrix it can come from the first child's parameters.",
	"pathParamPrefix":         "Puts the path parameters under this name, so that two git generators in a matrix do not clash.",
	"template":                "The Application to make. Each string in it is rendered by itself, with one parameter set.",
	"templatePatch":           "Is rendered as one text, and then merged into the Application. It can set what is no string.",
	"goTemplate":              "If true, tags are Go templates, such as {{.name}}. Otherwise {{name}} is replaced as plain text.",
	"goTemplateOptions":       "With missingkey=error, a missing parameter fails the ApplicationSet. Otherwise it prints <no value> or nothing.",
	"applicationsSync":        "Whether the controller may update and delete Applications, if its own settings let an ApplicationSet choose.",

	"preserveResourcesOnDeletion": "If true, what an Application deployed stays when the Application is deleted.",
}

var kustomizationFields = map[string]string{
	"resources":             "The files to read, and the folders to build first.",
	"components":            "Folders that change what the resources gave, in order.",
	"configMapGenerator":    "Makes ConfigMaps whose names end in a hash of their content, so that a change rolls out the workloads that use them.",
	"secretGenerator":       "Makes Secrets whose names end in a hash of their content, so that a change rolls out the workloads that use them.",
	"generatorOptions":      "Applies to the generators of this kustomization, and not to those of its bases.",
	"disableNameSuffixHash": "If true, the name has no suffix, so a change of content restarts no Pod.",
	"behavior":              "What to do with an earlier layer's object of this name: create, merge or replace.",
	"literals":              "Each KEY=value is one key.",
	"envs":                  "Each line of these files is one key.",
	"files":                 "Each file is one key, with the whole file as its value. key=path gives it another name.",
	"namePrefix":            "Goes before each name, and references follow. It does not change a suffix.",
	"nameSuffix":            "Goes after each name, and before a generated suffix. References follow.",
	"commonLabels":          "Adds labels, to selectors too. A Deployment's selector cannot change once it is applied.",
	"includeSelectors":      "If true, the labels go into selectors too. A Deployment's selector cannot change once it is applied.",
	"patches":               "Changes objects after the generators have run. A suffix is worked out after these.",
	"replacements":          "Copies a value from one field into others.",
}
