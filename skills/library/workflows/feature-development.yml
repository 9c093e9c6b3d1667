name: Feature Development
description: >-
  Add a new feature or capability to an existing application: design it,
  implement it, test it and review it.
category: development
complexity: Standard
estimated_duration: hours to days
execution_strategy: smart_skip
tags: [add, implement, build, create, support, allow, let, enable, ability,
  extend, integrate, enhancement, users, option, page, screen, form,
  API endpoint, filter, export, notification, section, button]
inputs:
  task_description: what you want to get done
  ambiguities: what is unclear in the request
  assumptions: what the request takes for granted
  new_libraries: a need that may take a new dependency
  constraints: limits that the work must keep to
  obvious_design: the change copies an existing pattern
  planned_tasks: tasks that are already listed
  no_test_suite: the project has no tests to run
  application_url: the address of a test instance
  deployment_target: where you may deploy
skip_conditions:
  - condition: no_codebase
    message: There is no project yet; use project-initialization first.
phases:
  - name: planning-clarification
    steps:
      - id: ask-clarifying-questions
        mini_prompt: development/ask-clarifying-questions
        context: >-
          Ask who will use it, and what they should see when it goes wrong.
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
        prerequisites:
          context: [clarified_requirements]
          optional: [library_choice, constraints]
        skip_conditions: [obvious_design]
        outputs: [solution_design]
      - id: plan-implementation
        mini_prompt: planning/plan-implementation
        prerequisites:
          context: [clarified_requirements]
          optional: [solution_design, planned_tasks]
        outputs: [implementation_plan]
  - name: implementation
    steps:
      - id: implement-feature
        mini_prompt: development/implement-feature
        prerequisites:
          context: [implementation_plan, acceptance_criteria]
          optional: [solution_design]
        outputs: [code_changes]
  - name: testing-validation
    steps:
      - id: execute-tests
        mini_prompt: qa/execute-tests
        prerequisites:
          context: [code_changes]
        skip_conditions: [no_test_suite]
        outputs: [test_results]
      - id: ai-browser-testing
        mini_prompt: qa/ai-browser-testing
        prerequisites:
          mcp_servers: [playwright]
          context: [code_changes, application_url]
        required: false
        outputs: [browser_results]
      - id: code-review
        mini_prompt: development/code-review
        context: >-
          Check each acceptance criterion against the running code as well.
        prerequisites:
          context: [code_changes, acceptance_criteria]
          optional: [test_results]
        outputs: [review_findings]
  - name: deployment-operations
    steps:
      - id: deploy-with-monitoring
        mini_prompt: operations/deploy-with-monitoring
        prerequisites:
          context: [code_changes]
          optional: [test_results]
        skip_if_missing: [deployment_target]
        outputs: [deployment_record]
