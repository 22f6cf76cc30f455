package host

import (
	_ "embed"

	"github.com/bundlelint/bundlelint/collect/internal/table"
)

//go:embed catalog.yaml
var catalogFile []byte

var catalog = table.Lazy[struct{ Units, BootstrapUnits, NodeUnits, ServiceLogs, WindowsLogs, Kubeconfigs []string }](catalogFile)
