name: BRD Creation
description: >-
  Write a business case or business requirements document: stakeholder needs,
  goals, scope, costs, benefits and measures of success.
category: documentation
complexity: Simple
estimated_duration: hours to a day
execution_strategy: smart_skip
tags: [BRD, PRD, business case, proposal, stakeholders, management, executives,
  leadership, sponsor, budget, fund, ROI, KPI, objectives, justify, pitch,
  value, write, draft]
inputs:
  task_description: what you want to get done
  ambiguities: what is unclear in the request
  constraints: limits that the work must keep to
  market_sources: where to learn about competitors and demand
skip_conditions:
  - condition: engineering_audience
    message: The readers need to know how to build it; use trd-creation.
phases:
  - name: planning-clarification
    steps:
      - id: gather-requirements
        mini_prompt: business/gather-requirements
        prerequisites:
          context: [task_description]
          optional: [ambiguities, constraints]
        outputs: [clarified_requirements, acceptance_criteria]
  - name: analysis
    steps:
      - id: research-market
        mini_prompt: business/research-market
        prerequisites:
          context: [clarified_requirements]
        skip_if_missing: [market_sources]
        outputs: [market_findings]
  - name: completion-reflection
    steps:
      - id: create-brd
        mini_prompt: business/create-brd
        prerequisites:
          context: [clarified_requirements]
          optional: [market_findings]
        outputs: [brd]
      - id: validate-requirements
        mini_prompt: qa/validate-requirements
        context: >-
          Check the document against what each stakeholder said, and list who
          has yet to approve it.
        prerequisites:
          context: [brd, acceptance_criteria]
        outputs: [validation_report]
