name: Code Refactoring
description: >-
  Clean up, simplify or restructure messy code so that it is easier to read and
  maintain, without changing its behaviour.
category: maintenance
complexity: Standard
estimated_duration: hours to days
execution_strategy: smart_skip
tags: [refactor, simplify, clean up, tidy, split, break up, smaller, extract,
  rename, reorganise, decouple, untangle, consolidate, duplication, unused,
  dead code, tech debt, readable, maintainable, mess, spaghetti, class,
  function, module]
inputs:
  task_description: what you want to get done
  ambiguities: what is unclear in the request
  assumptions: what the request takes for granted
  files_needed: files that the request names
  planned_tasks: tasks that are already listed
  well_tested: tests already pin this code
skip_conditions:
  - condition: behaviour_changes
    message: Users should see a difference; use feature-development.
phases:
  - name: planning-clarification
    steps:
      - id: ask-clarifying-questions
        mini_prompt: development/ask-clarifying-questions
        context: >-
          Ask which future change should become easier, and which interfaces
          must stay as they are.
        prerequisites:
          context: [task_description]
          optional: [ambiguities, assumptions]
        outputs: [clarified_requirements, acceptance_criteria]
  - name: analysis
    steps:
      - id: code-analysis
        mini_prompt: analysis/code-analysis
        prerequisites:
          context: [clarified_requirements]
          optional: [files_needed]
        outputs: [code_findings]
  - name: design-architecture
    steps:
      - id: plan-implementation
        mini_prompt: planning/plan-implementation
        context: >-
          Make each task one move that keeps behaviour the same.
        prerequisites:
          context: [code_findings]
          optional: [planned_tasks]
        outputs: [implementation_plan]
  - name: implementation
    steps:
      - id: pin-current-behaviour
        mini_prompt: qa/pin-current-behaviour
        prerequisites:
          context: [code_findings]
        skip_conditions: [well_tested]
        outputs: [safety_net]
      - id: refactor-code
        mini_prompt: development/refactor-code
        prerequisites:
          context: [implementation_plan]
          optional: [safety_net]
        outputs: [code_changes]
  - name: testing-validation
    steps:
      - id: execute-tests
        mini_prompt: qa/execute-tests
        prerequisites:
          context: [code_changes]
          optional: [safety_net]
        outputs: [test_results]
      - id: code-review
        mini_prompt: development/code-review
        context: >-
          Look above all for behaviour that changed by accident.
        prerequisites:
          context: [code_changes]
          optional: [test_results]
        outputs: [review_findings]
