name: BRD to TRD Translation
description: >-
  Turn existing, approved business or product requirements into a technical
  specification, tracing each need to its design.
category: documentation
complexity: Standard
estimated_duration: hours to a day
execution_strategy: smart_skip
tags: [translate, derive, convert, map, BRD, PRD, TRD, brief, approved,
  signed off, handed over, business requirements, technical requirements,
  engineering, developers, traceability]
inputs:
  task_description: what you want to get done
  brd: the path of the business document
  constraints: limits that the work must keep to
skip_conditions:
  - condition: no_business_document
    message: The business needs are not written down yet; use brd-creation.
phases:
  - name: analysis
    steps:
      - id: extract-requirements
        mini_prompt: business/extract-requirements
        prerequisites:
          context: [task_description]
          optional: [brd]
        outputs: [clarified_requirements, acceptance_criteria]
  - name: design-architecture
    steps:
      - id: design-architecture
        mini_prompt: development/design-architecture
        prerequisites:
          context: [clarified_requirements]
          optional: [constraints]
        outputs: [solution_design]
  - name: completion-reflection
    steps:
      - id: create-trd
        mini_prompt: business/create-trd
        context: >-
          Include the table from business needs to technical requirements.
        prerequisites:
          context: [clarified_requirements, solution_design]
        outputs: [trd]
      - id: validate-requirements
        mini_prompt: qa/validate-requirements
        context: >-
          Go through the business document line by line, and find each need in
          the TRD.
        prerequisites:
          context: [trd, acceptance_criteria]
        outputs: [validation_report]
