package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"path/filepath"
	"reflect"
	"strings"
)

const modulePath = "github.com/genscope/genscope/"

// sources reads what reflection cannot see: comments, and the constants of a string type.
type sources struct {
	root     string
	packages map[string]*packageSource
}

type packageSource struct {
	comments  map[string]string   // by "Type" or "Type.Field"
	constants map[string][]string // quoted values, by type
}

func (s *sources) of(t reflect.Type) *packageSource {
	if known := s.packages[t.PkgPath()]; known != nil {
		return known
	}
	source := &packageSource{map[string]string{}, map[string][]string{}}
	s.packages[t.PkgPath()] = source
	folder, ours := strings.CutPrefix(t.PkgPath(), modulePath)
	if !ours {
		return source
	}
	names, _ := filepath.Glob(filepath.Join(s.root, folder, "*.go")) // the pattern is well formed
	for _, name := range names {
		if strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if general, ok := declaration.(*ast.GenDecl); ok {
				source.add(general)
			}
		}
	}
	return source
}

func (p *packageSource) add(declaration *ast.GenDecl) {
	for _, spec := range declaration.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			p.comments[spec.Name.Name] = declaration.Doc.Text() + spec.Doc.Text()
			if structure, ok := spec.Type.(*ast.StructType); ok {
				for _, field := range structure.Fields.List {
					for _, name := range field.Names {
						p.comments[spec.Name.Name+"."+name.Name] = field.Doc.Text() + field.Comment.Text()
					}
				}
			}
		case *ast.ValueSpec:
			named, isNamed := spec.Type.(*ast.Ident)
			for _, value := range spec.Values {
				if literal, ok := value.(*ast.BasicLit); ok && isNamed && declaration.Tok == token.CONST {
					p.constants[named.Name] = append(p.constants[named.Name], literal.Value)
				}
			}
		}
	}
}
