# pre-commit sets unstaged edits aside and passes no deleted file. `--staged` asks git for those, so
# the hooks run even when no name is left to pass.
# `verbose` shows the warnings of a run that passes.
- id: pde-check
  name: pde check
  description: Find broken plans and skills. Builds pde from source.
  entry: pde check --staged --quiet
  language: rust
  require_serial: true
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]

- id: pde-check-installed
  name: pde check
  description: Find broken plans and skills with the pde that is on the PATH.
  entry: pde check --staged --quiet
  language: system
  require_serial: true
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, manual]
