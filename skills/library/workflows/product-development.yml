name: Product Development
description: >-
  Take a new product or app from an idea to its launch, by way of market
  research and a first release.
category: development
complexity: Complex
estimated_duration: weeks
execution_strategy: smart_skip
tags: [idea, MVP, launch, startup, SaaS, market, marketplace, venture,
  prototype, concept, beta, new app, sell]
inputs:
  task_description: what you want to get done
  ambiguities: what is unclear in the request
  constraints: limits that the work must keep to
  market_sources: where to learn about competitors and demand
  planned_tasks: tasks that are already listed
  deployment_target: where you may deploy
  monitoring_system: where alerts are defined
skip_conditions:
  - condition: existing_product
    message: It is one more feature of an existing product; use feature-development.
phases:
  - name: planning-clarification
    steps:
      - id: gather-requirements
        mini_prompt: business/gather-requirements
        prerequisites:
          context: [task_description]
          optional: [ambiguities, constraints]
        outputs: [clarified_requirements, acceptance_criteria]
      - id: research-market
        mini_prompt: business/research-market
        prerequisites:
          context: [clarified_requirements]
        skip_if_missing: [market_sources]
        outputs: [market_findings]
      - id: define-first-release
        mini_prompt: planning/define-first-release
        prerequisites:
          context: [clarified_requirements]
          optional: [market_findings]
        outputs: [release_scope]
  - name: design-architecture
    steps:
      - id: design-architecture
        mini_prompt: development/design-architecture
        prerequisites:
          context: [release_scope]
          optional: [constraints]
        outputs: [solution_design]
      - id: plan-implementation
        mini_prompt: planning/plan-implementation
        prerequisites:
          context: [release_scope, solution_design]
          optional: [planned_tasks]
        outputs: [implementation_plan]
  - name: implementation
    steps:
      - id: implement-feature
        mini_prompt: development/implement-feature
        context: >-
          If there is no repository yet, run the project-initialization workflow
          first.
        prerequisites:
          context: [implementation_plan, acceptance_criteria]
        outputs: [code_changes]
  - name: testing-validation
    steps:
      - id: execute-tests
        mini_prompt: qa/execute-tests
        prerequisites:
          context: [code_changes]
        outputs: [test_results]
      - id: security-review
        mini_prompt: analysis/security-review
        prerequisites:
          context: [code_changes]
        outputs: [security_findings]
      - id: validate-requirements
        mini_prompt: qa/validate-requirements
        prerequisites:
          context: [release_scope, acceptance_criteria]
          optional: [test_results]
        outputs: [validation_report]
  - name: deployment-operations
    steps:
      - id: deploy-with-monitoring
        mini_prompt: operations/deploy-with-monitoring
        prerequisites:
          context: [code_changes]
          optional: [validation_report]
        skip_if_missing: [deployment_target]
        outputs: [deployment_record]
      - id: setup-alerts
        mini_prompt: operations/setup-alerts
        prerequisites:
          context: [deployment_record]
        skip_if_missing: [monitoring_system]
        outputs: [alert_rules]
  - name: completion-reflection
    steps:
      - id: document-decisions
        mini_prompt: business/document-decisions
        context: >-
          Record the bar for the first release, and the date on which it will be
          judged.
        prerequisites:
          context: [release_scope, solution_design]
          optional: [validation_report]
        outputs: [decision_record]
