name: TRD Creation
description: >-
  Write a technical specification or design document for engineers:
  architecture, interfaces, data model and trade-offs.
category: documentation
complexity: Standard
estimated_duration: hours to a day
execution_strategy: smart_skip
tags: [TRD, technical spec, design doc, RFC, blueprint, technical approach,
  architecture, write, draft, document]
inputs:
  task_description: what you want to get done
  ambiguities: what is unclear in the request
  assumptions: what the request takes for granted
  new_system: there is no existing code to fit into
  constraints: limits that the work must keep to
  security_sensitive: the work touches access, secrets or personal data
skip_conditions:
  - condition: approved_brd
    message: A business document already sets the needs; use brd-to-trd-translation.
phases:
  - name: planning-clarification
    steps:
      - id: ask-clarifying-questions
        mini_prompt: development/ask-clarifying-questions
        context: >-
          Ask who will review the document, and whether the project has a
          template.
        prerequisites:
          context: [task_description]
          optional: [ambiguities, assumptions]
        outputs: [clarified_requirements, acceptance_criteria]
  - name: analysis
    steps:
      - id: architecture-analysis
        mini_prompt: analysis/architecture-analysis
        prerequisites:
          context: [clarified_requirements]
        skip_conditions: [new_system]
        outputs: [architecture_findings]
  - name: design-architecture
    steps:
      - id: design-architecture
        mini_prompt: development/design-architecture
        prerequisites:
          context: [clarified_requirements]
          optional: [architecture_findings, constraints]
        outputs: [solution_design]
      - id: security-review
        mini_prompt: analysis/security-review
        context: >-
          There is no code yet: review the design, and turn each finding into a
          requirement.
        prerequisites:
          context: [solution_design]
        skip_if_missing: [security_sensitive]
        outputs: [security_findings]
      - id: create-test-plan
        mini_prompt: qa/create-test-plan
        prerequisites:
          context: [acceptance_criteria, solution_design]
        outputs: [test_plan]
  - name: completion-reflection
    steps:
      - id: create-trd
        mini_prompt: business/create-trd
        prerequisites:
          context: [clarified_requirements, solution_design]
          optional: [test_plan, security_findings]
        outputs: [trd]
