package collect

import (
	"fmt"
	"testing"

	"github.com/bundlelint/bundlelint/collect/internal/objects"
	"github.com/bundlelint/bundlelint/internal/layout"
)

func TestUnhealthyWorkersAreSampledByTrouble(t *testing.T) {
	nodes := []objects.Node{{Name: "master", Role: layout.RoleMaster}, {Name: "healthy"}}
	for i := range 30 {
		nodes = append(nodes, objects.Node{Name: fmt.Sprint(i), Trouble: "not ready"})
	}
	if got := sample(nodes[:2+fewWorkers]); len(got) != 1+fewWorkers {
		t.Errorf("of few, want all: %v", got)
	}
	got := sample(append(nodes, objects.Node{Name: "odd", Trouble: "DiskPressure"}))
	if len(got) != 2+samplePerTrouble || !got["master"] || !got["odd"] {
		t.Errorf("of many: %v", got)
	}
}
