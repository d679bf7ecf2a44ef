package cli

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestTheGoAPIKeepsItsPromises(t *testing.T) {
	t.Parallel()
	const module = "github.com/fabula-engine/fabula/"
	goList := func(args ...string) []string {
		listing := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...)
		listing.Dir, listing.Env = "../..", append(os.Environ(), "CGO_ENABLED=0")
		output, err := listing.Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Split(strings.TrimSpace(string(output)), "\n")
	}
	public := slices.DeleteFunc(goList("-find", "./..."), func(path string) bool {
		return strings.HasPrefix(path, module+"internal/") || strings.HasPrefix(path, module+"cmd/")
	})
	var facts []string
	for i, compiled := range goList(append([]string{"-export", "-f", "{{.Export}}"}, public...)...) {
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) { return os.Open(compiled) }).Import(public[i])
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			for _, fact := range declared(pkg.Scope().Lookup(name)) {
				facts = append(facts, strings.ReplaceAll(pkg.Path()+"."+name+fact, module, ""))
			}
		}
	}
	keepsPromises(t, "go.txt", facts)
}

// declared lists what a program can rely on about one name.
func declared(object types.Object) (facts []string) {
	if !object.Exported() {
		return nil
	}
	if constant, ok := object.(*types.Const); ok {
		return []string{fmt.Sprintf(" %s = %s", constant.Type(), constant.Val().ExactString())}
	}
	if _, isType := object.(*types.TypeName); !isType {
		return []string{" " + unnamed(object.Type())}
	}
	receiver := types.Type(types.NewPointer(object.Type()))
	switch shape := object.Type().Underlying().(type) {
	case *types.Struct:
		facts = append(facts, " struct")
		for i := range shape.NumFields() {
			if field := shape.Field(i); field.Exported() {
				facts = append(facts, strings.TrimSpace(fmt.Sprintf(".%s %s %s", field.Name(), unnamed(field.Type()), shape.Tag(i))))
			}
		}
	case *types.Interface: // one more method would break its implementations
		facts, receiver = append(facts, fmt.Sprintf(" interface of %d", shape.NumMethods())), object.Type()
	default:
		facts = append(facts, " "+unnamed(shape))
	}
	if types.Comparable(object.Type()) {
		facts = append(facts, " comparable")
	}
	for _, set := range []struct {
		mark string
		of   types.Type
	}{{"", receiver}, {" on a value", object.Type()}} {
		for method := range types.NewMethodSet(set.of).Methods() {
			if method.Obj().Exported() {
				facts = append(facts, "."+method.Obj().Name()+" "+unnamed(method.Type())+set.mark)
			}
		}
	}
	return facts
}

// unnamed spells a type without the names of parameters, which are free to change.
func unnamed(of types.Type) string {
	signature, ok := of.(*types.Signature)
	if !ok {
		return of.String()
	}
	strip := func(tuple *types.Tuple) *types.Tuple {
		var variables []*types.Var
		for variable := range tuple.Variables() {
			variables = append(variables, types.NewParam(token.NoPos, nil, "", variable.Type()))
		}
		return types.NewTuple(variables...)
	}
	return types.NewSignatureType(nil, nil, nil, strip(signature.Params()), strip(signature.Results()), signature.Variadic()).String()
}
