version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, funlen, gocritic, misspell, nilerr, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      # Messages for people: there is nowhere left to report that they failed.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    funlen:
      lines: 70
      statements: -1
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        linter-is-offline:
          files: ["**/lint/**", "**/checks/**", "**/cmd/bundlelint/**"]
          deny:
            - {pkg: k8s.io/client-go, desc: the linter never talks to a cluster}
            - {pkg: k8s.io/kubectl, desc: the linter never talks to a cluster}
            - {pkg: golang.org/x/crypto/ssh, desc: the linter never talks to a host}
            - {pkg: github.com/bundlelint/bundlelint/collect, desc: the linter never talks to a cluster}
        facts-know-no-checks:
          files: ["**/lint/bundle/**"]
          deny:
            - {pkg: github.com/bundlelint/bundlelint/lint$, desc: facts come before checks}
        plumbing-imports-nothing-above:
          files: ["${base-path}/internal/**"]
          deny:
            - {pkg: github.com/bundlelint/bundlelint/lint, desc: internal/ lies below the linter}
            - {pkg: github.com/bundlelint/bundlelint/checks, desc: internal/ lies below the checks}
            - {pkg: github.com/bundlelint/bundlelint/collect, desc: internal/ lies below the collector}
        driver-knows-no-checks:
          files: ["${base-path}/lint/**", "!$test"]
          deny:
            - {pkg: github.com/bundlelint/bundlelint/checks, desc: the caller chooses the checks}
        parsers-know-no-facts:
          files: ["**/lint/bundle/internal/**"]
          deny:
            - {pkg: github.com/bundlelint/bundlelint/lint/bundle$, desc: parsers come before facts}
        one-archiver-importer:
          files: ["!**/internal/archive/**"]
          deny:
            - {pkg: github.com/mholt/archiver, desc: use internal/archive}
  exclusions:
    presets: [std-error-handling]
    rules:
      - {path: _test\.go, linters: [funlen]}
formatters:
  enable: [gofmt, goimports]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
