# Any must-gather in a tar.gz will do; the documented figures name theirs.
BENCH_BUNDLE ?= ../shared/corpus/mg-4.18-gcp/bundle.tar.gz
# A program that, given N and DIR, writes a broken cluster with N findings that can be linked.
BENCH_GENERATOR ?= ../shared/many-findings
BENCH_FINDINGS ?= 1000

.PHONY: bench bench-lint bench-findings bench-against

bench: bench-lint bench-findings bench-collect

bench-lint: bin/bundlelint
	go run ./bench/lint bin/bundlelint $(BENCH_BUNDLE) testdata/port-9443.tar.gz

bench-findings: bin/bundlelint
	go run ./bench/lint -findings $(BENCH_GENERATOR) -n $(BENCH_FINDINGS) bin/bundlelint

bench-against: bin/bundlelint
	go run ./bench/lint -against $(or $(BENCH_BASELINE),$(error BENCH_BASELINE must name another bundlelint)) bin/bundlelint $(BENCH_BUNDLE)
