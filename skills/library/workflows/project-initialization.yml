name: Project Initialization
description: >-
  Set up a new repository or codebase from scratch, with its structure, tooling,
  tests, CI and a guide for newcomers.
category: setup
complexity: Standard
estimated_duration: an hour to a day
execution_strategy: smart_skip
tags: [set up, scaffold, bootstrap, initialise, start, kick off, create,
  skeleton, boilerplate, starter, greenfield, fresh, empty, new project, repo,
  monorepo, package, toolchain, linter, dev environment]
inputs:
  task_description: what you want to get done
  ambiguities: what is unclear in the request
  assumptions: what the request takes for granted
  new_libraries: a need that may take a new dependency
  constraints: limits that the work must keep to
  obvious_design: the change copies an existing pattern
  no_ci: the project will have no pipeline
skip_conditions:
  - condition: unproven_idea
    message: It is not yet clear what to build; use product-development.
phases:
  - name: planning-clarification
    steps:
      - id: ask-clarifying-questions
        mini_prompt: development/ask-clarifying-questions
        context: >-
          Settle the language, the kind of program, where it will run, and its
          licence.
        prerequisites:
          context: [task_description]
          optional: [ambiguities, assumptions]
        outputs: [clarified_requirements, acceptance_criteria]
      - id: research-new-libraries
        mini_prompt: planning/research-new-libraries
        prerequisites:
          mcp_servers: [context7]
          context: [clarified_requirements]
        skip_if_missing: [new_libraries]
        outputs: [library_choice]
  - name: design-architecture
    steps:
      - id: design-architecture
        mini_prompt: development/design-architecture
        context: >-
          Decide only the stack and the top-level layout.
        prerequisites:
          context: [clarified_requirements]
          optional: [library_choice, constraints]
        skip_conditions: [obvious_design]
        outputs: [solution_design]
  - name: implementation
    steps:
      - id: scaffold-project
        mini_prompt: development/scaffold-project
        prerequisites:
          context: [clarified_requirements]
          optional: [solution_design]
        outputs: [code_changes, project_commands]
      - id: setup-ci
        mini_prompt: operations/setup-ci
        prerequisites:
          context: [project_commands]
        skip_conditions: [no_ci]
        outputs: [ci_pipeline]
  - name: testing-validation
    steps:
      - id: execute-tests
        mini_prompt: qa/execute-tests
        context: >-
          Run them in a fresh clone.
        prerequisites:
          context: [project_commands]
        outputs: [test_results]
  - name: completion-reflection
    steps:
      - id: write-project-guide
        mini_prompt: development/write-project-guide
        prerequisites:
          context: [project_commands]
          optional: [ci_pipeline]
        outputs: [project_guide]
