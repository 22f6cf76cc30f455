.PHONY: bench-collect

# Needs what `make e2e` needs, and a machine that is doing nothing else.
bench-collect: bin/bundlegather
	e2e/lab/with-lab.sh go test -tags e2e -run '^$$' -bench BenchmarkCollect -benchtime 1x -timeout 40m -v ./e2e

.PHONY: bench-disk

# The most that the disk holds during a collection, against the bundle's size. Needs only Go and Linux.
bench-disk:
	go test -run '^$$' -bench PeakDisk -benchtime 1x ./collect/internal/sink

.PHONY: bench-scale

# Up to 250 simulated nodes on loopback, with delay and dead ones. Needs only Go and Linux.
bench-scale: bin/bundlegather
	go test -run '^$$' -bench Scale -benchtime 1x -timeout 30m ./collect
