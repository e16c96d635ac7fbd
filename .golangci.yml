version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, misspell, nilerr, revive, unconvert, unparam, wastedassign]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt]
