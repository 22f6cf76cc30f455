.PHONY: bench-serve

bench: bench-serve

# The lab's oc will do where there is no other.
bench-serve: bin/bundlelint
	PATH="$$PATH:$${KUBE_DIR:-/opt/kube}/bin" $(BENCH) serve
