# The commit or tag whose Go API must keep working. Move it to each new release.
API_RELEASE ?= b6f677bd9cfe0fd59e7cb97a81c39c2eb44d5457
APIDIFF := go run golang.org/x/exp/cmd/apidiff@v0.0.0-20261211212107-2c960c75c82f

.PHONY: api

# Needs the git history. apidiff lists what is incompatible, but exits with 0.
api:
	@set -e; dir=$$(mktemp -d); trap 'rm -rf "$$dir"' EXIT; module=$$(go list -m); \
	git archive -o "$$dir/release.tar" $(API_RELEASE) || { echo "the release $(API_RELEASE) is not in this clone's history" >&2; exit 1; }; \
	(cd "$$dir" && tar xf release.tar && $(APIDIFF) -m -w release.api $$module); \
	$(APIDIFF) -m -incompatible "$$dir/release.api" $$module >"$$dir/broken" 2>"$$dir/log" || { cat "$$dir/log" >&2; exit 1; }; \
	if [ -s "$$dir/broken" ]; then echo "The Go API breaks that of $(API_RELEASE):"; cat "$$dir/broken"; exit 1; fi
