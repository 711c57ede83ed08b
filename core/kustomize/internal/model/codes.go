package model

import "github.com/genscope/genscope/core/api"

// The codes of a build that fails, or that leaves something out.
const (
	CodeBuildFailed          api.Code = "kustomize-failed"
	CodeWrongLibrary         api.Code = "wrong-kustomize-library"
	CodeInvalidImage         api.Code = "invalid-image-name"
	CodeNoKustomization      api.Code = "no-kustomization"
	CodeInvalidKustomization api.Code = "invalid-kustomization"
	CodeMissingFile          api.Code = "missing-file"
	CodeOutsideRoot          api.Code = "file-outside-root"
	CodeCycle                api.Code = "kustomization-cycle"
	CodeMissingBehavior      api.Code = "missing-behavior"
	CodeNothingToMerge       api.Code = "nothing-to-merge"
	CodeRepeatedKey          api.Code = "repeated-generator-key"
	CodeInvalidSource        api.Code = "invalid-generator-source"
	CodeRepeatedResource     api.Code = "repeated-resource"
	CodePatchFailed          api.Code = "kustomize-patch-failed"
	CodeExternalPart         api.Code = "external-part"
	CodeDeprecatedField      api.Code = "deprecated-kustomize-field"
	CodeKustomizeRemark      api.Code = "kustomize-remark"
)

// The codes of what Kustomize does in silence.
const (
	CodeEnvQuotes          api.Code = "env-quotes-kept"
	CodeEnvComment         api.Code = "env-comment-kept"
	CodeEnvMultiline       api.Code = "env-multiline-value"
	CodeInvalidKey         api.Code = "invalid-config-key"
	CodeComponentOverrides api.Code = "component-overrides-overlay"
	CodeImmutableLost      api.Code = "immutable-lost"
	CodeSecretTypeLost     api.Code = "secret-type-lost"
	CodeSecretKeyMissing   api.Code = "secret-key-missing"
	CodeConfigTooLarge     api.Code = "config-too-large"
	CodeFileReplaced       api.Code = "merge-replaces-file"
	CodeUnknownBehavior    api.Code = "unknown-behavior"
	CodeNotRewritten       api.Code = "reference-not-rewritten"
)

// The codes of a comparison.
const (
	CodeNoRestart       api.Code = "no-restart"
	CodeImmutableChange api.Code = "immutable-object-changed"
	CodeSelectorChange  api.Code = "kustomize-selector-changed"
)
