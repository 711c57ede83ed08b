package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
)

// sources are the types that have been read, and the table's lines for those that a served kind uses.
type sources struct {
	declared map[string]declaration
	lines    map[string]string
}

type declaration struct {
	goType   ast.Expr
	packages map[string]string // the table's name for each import, and under "" for the type's own package
}

// apiPackage is one version of one API group.
type apiPackage struct {
	name, group, version string
	comments             map[string]string // all that stands above each type
	removed              map[string]string // the release that stops serving each type
}

// packageName gives "apps" for k8s.io/api/apps/v1, and "autoscaling/v2" for another version.
func packageName(importPath string) string {
	name := path.Base(path.Dir(importPath)) + "/" + path.Base(importPath)
	return strings.TrimSuffix(name, "/v1")
}

var (
	groupName = regexp.MustCompile(`GroupName = "(.*)"`)
	removal   = regexp.MustCompile(`\*(\w+)\) APILifecycleRemoved\(\).*\n\treturn (\d+), (\d+)`)
)

func (s *sources) read(folder string) (apiPackage, error) {
	p := apiPackage{
		name: packageName(filepath.ToSlash(folder)), version: filepath.Base(folder),
		comments: map[string]string{}, removed: map[string]string{},
	}
	names, err := filepath.Glob(filepath.Join(folder, "*.go"))
	if err != nil {
		return p, err
	}
	for _, name := range names {
		if strings.HasSuffix(name, ".pb.go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := os.ReadFile(name)
		if err != nil {
			return p, err
		}
		if found := groupName.FindSubmatch(text); found != nil {
			p.group = string(found[1])
		}
		for _, found := range removal.FindAllStringSubmatch(string(text), -1) {
			p.removed[found[1]] = found[2] + "." + found[3]
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			return p, err
		}
		s.declare(p, file, string(text))
	}
	return p, nil
}

func (s *sources) declare(p apiPackage, file *ast.File, text string) {
	packages := map[string]string{"": p.name}
	for _, imported := range file.Imports {
		importPath := strings.Trim(imported.Path.Value, `"`)
		alias := path.Base(importPath)
		if imported.Name != nil {
			alias = imported.Name.Name
		}
		packages[alias] = packageName(importPath)
	}
	previousEnd := file.FileStart
	for _, declared := range file.Decls {
		if general, is := declared.(*ast.GenDecl); is && general.Tok == token.TYPE {
			for _, spec := range general.Specs {
				spec := spec.(*ast.TypeSpec)
				s.declared[p.name+"."+spec.Name.Name] = declaration{spec.Type, packages}
				p.comments[spec.Name.Name] = text[previousEnd-file.FileStart : general.Pos()-file.FileStart]
			}
		}
		previousEnd = declared.End()
	}
}

// These read their own JSON.
var builtIn = map[string]string{
	"api/resource.Quantity":    "quantity",
	"util/intstr.IntOrString":  "intOrString",
	"pkg/types.UID":            "string",
	"pkg/runtime.RawExtension": "any",
	"meta.FieldsV1":            "any",
	"meta.Time":                "string",
	"meta.MicroTime":           "string",
	"meta.Duration":            "string",
}

// use gives a type a line in the table, and returns its name there.
func (s *sources) use(name string) string {
	if known, is := builtIn[name]; is {
		return known
	}
	if _, listed := s.lines[name]; listed {
		return name
	}
	d, found := s.declared[name]
	if !found {
		panic("no declaration of " + name)
	}
	s.lines[name] = "" // it may hold itself
	if fields, isStruct := d.goType.(*ast.StructType); isStruct {
		s.lines[name] = strings.Join(append([]string{"struct", name}, s.fields(fields, d)...), " ")
	} else {
		s.lines[name] = "named " + name + " " + s.typeText(d.goType, d)
	}
	return name
}

func (s *sources) fields(goType *ast.StructType, d declaration) (words []string) {
	for _, field := range goType.Fields.List {
		tag := reflect.StructTag(strings.Trim(field.Tag.Value, "`"))
		name, _, _ := strings.Cut(tag.Get("json"), ",")
		word := name + "=" + s.typeText(field.Type, d)
		if key := tag.Get("patchMergeKey"); key != "" && strings.Contains(tag.Get("patchStrategy"), "merge") {
			word += "," + key
		}
		if strings.Contains(tag.Get("patchStrategy"), "retainKeys") {
			word += ",retain"
		}
		words = append(words, word)
	}
	return words
}

func (s *sources) typeText(goType ast.Expr, d declaration) string {
	switch goType := goType.(type) {
	case *ast.StarExpr:
		return "*" + s.typeText(goType.X, d)
	case *ast.ArrayType:
		return strings.Replace("[]"+s.typeText(goType.Elt, d), "[]byte", "bytes", 1)
	case *ast.MapType:
		return "{}" + s.typeText(goType.Value, d)
	case *ast.SelectorExpr:
		return s.use(d.packages[goType.X.(*ast.Ident).Name] + "." + goType.Sel.Name)
	}
	name := goType.(*ast.Ident)
	if name.IsExported() {
		return s.use(d.packages[""] + "." + name.Name)
	}
	return name.Name
}
