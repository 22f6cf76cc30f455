.PHONY: e2e

# For example: make e2e E2E_FLAGS='-run TestFaults/etcd -v'
E2E_FLAGS ?=

e2e: build
	e2e/lab/with-lab.sh go test -tags e2e -count=1 -timeout 40m $(E2E_FLAGS) ./e2e
