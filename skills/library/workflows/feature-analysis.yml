name: Feature Analysis
description: >-
  Understand and explain how an existing feature or part of the system works,
  and what depends on it, without changing it.
category: analysis
complexity: Standard
estimated_duration: an hour to a day
execution_strategy: smart_skip
tags: [explain, understand, investigate, explore, study, trace, describe,
  look into, tour, overview, walk through, find out, figure out,
  reverse engineer, impact, affected, code, logic]
inputs:
  task_description: what you want to get done
  ambiguities: what is unclear in the request
  assumptions: what the request takes for granted
  files_needed: files that the request names
  external_dependencies: outside packages that matter here
  performance_target: a speed or memory figure to meet
skip_conditions:
  - condition: known_fault
    message: You are hunting one fault; use quick-fix.
phases:
  - name: planning-clarification
    steps:
      - id: ask-clarifying-questions
        mini_prompt: development/ask-clarifying-questions
        context: >-
          Find out which decision the analysis serves. That sets how deep to go.
        prerequisites:
          context: [task_description]
          optional: [ambiguities, assumptions]
        outputs: [clarified_requirements, acceptance_criteria]
  - name: analysis
    steps:
      - id: feature-analysis
        mini_prompt: analysis/feature-analysis
        prerequisites:
          context: [clarified_requirements]
          optional: [files_needed]
        outputs: [feature_map]
      - id: architecture-analysis
        mini_prompt: analysis/architecture-analysis
        prerequisites:
          context: [feature_map]
        outputs: [architecture_findings]
      - id: dependency-analysis
        mini_prompt: analysis/dependency-analysis
        prerequisites:
          context: [feature_map]
        skip_if_missing: [external_dependencies]
        outputs: [dependency_report]
      - id: performance-analysis
        mini_prompt: analysis/performance-analysis
        prerequisites:
          context: [feature_map]
        skip_if_missing: [performance_target]
        outputs: [performance_findings]
  - name: completion-reflection
    steps:
      - id: document-decisions
        mini_prompt: business/document-decisions
        context: >-
          Answer the question that was asked first, then give the map and the
          risks.
        prerequisites:
          context: [feature_map, architecture_findings]
          optional: [dependency_report, performance_findings]
        outputs: [decision_record]
