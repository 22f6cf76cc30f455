# Any must-gather in a tar.gz will do; the documented figures name theirs.
BENCH_BUNDLE ?= ../shared/corpus/mg-4.18-gcp/bundle.tar.gz
# A program that, given N and DIR, writes a broken cluster with N findings that can be linked.
BENCH_GENERATOR ?= ../shared/many-findings
BENCH_FINDINGS ?= 1000

.PHONY: bench bench-lint bench-paste bench-suspects bench-findings bench-anonymize bench-against bench-grep bench-must-gather bench-broken bench-large bench-cores

bench: bench-lint bench-broken bench-large bench-cores bench-paste bench-suspects bench-findings bench-anonymize bench-grep bench-page bench-scale bench-collect

BENCH = BUNDLELINT=$(abspath bin/bundlelint) BUNDLE=$(abspath $(BENCH_BUNDLE)) go run ./bench/lint

bench-lint: bin/bundlelint
	SMALL=$(abspath testdata/port-9443.tar.gz) $(BENCH) lint

# The first row of bench-lint, which takes seconds.
bench-must-gather: bin/bundlelint
	$(BENCH) must-gather

bench-broken bench-large bench-cores: bin/bundlelint
	go build -o bin/generate ./bench/generate
	GENERATE=$(abspath bin/generate) $(BENCH) $(@:bench-%=%)

bench-paste: bin/bundlelint
	$(BENCH) paste

bench-findings: bin/bundlelint
	GENERATOR=$(abspath $(BENCH_GENERATOR)) N=$(BENCH_FINDINGS) $(BENCH) findings

bench-grep: bin/bundlelint
	$(BENCH) grep

bench-anonymize: bin/bundlelint
	$(BENCH) anonymize

bench-against: bin/bundlelint
	OTHER=$(abspath $(or $(BENCH_BASELINE),$(error BENCH_BASELINE must name another bundlelint))) $(BENCH) against

bench-suspects:
	BUNDLE=$(abspath $(BENCH_BUNDLE)) go test ./checks -run '^$$' -bench CostOfEdits -benchtime 7x
	go test ./lint/internal/peers -run '^$$' -bench Compare -benchmem
