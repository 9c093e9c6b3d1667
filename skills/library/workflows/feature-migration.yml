name: Feature Migration
description: >-
  Move a feature, service or its data from an old system, platform, framework or
  provider to a new one, in stages and with a way back.
category: migration
complexity: Complex
estimated_duration: days to weeks
execution_strategy: smart_skip
tags: [migrate, move, port, switch, swap, replace, upgrade, rewrite, convert,
  transfer, transition, cutover, legacy, version, language, database, vendor,
  cloud, hosting, downtime, retire]
inputs:
  task_description: what you want to get done
  ambiguities: what is unclear in the request
  assumptions: what the request takes for granted
  stored_data: records that have to move
  deployment_target: where you may deploy
skip_conditions:
  - condition: same_platform
    message: The code stays where it is and only changes shape; use code-refactoring.
phases:
  - name: planning-clarification
    steps:
      - id: ask-clarifying-questions
        mini_prompt: development/ask-clarifying-questions
        context: >-
          Name the source and the target, and what must behave exactly as
          before.
        prerequisites:
          context: [task_description]
          optional: [ambiguities, assumptions]
        outputs: [clarified_requirements, acceptance_criteria]
  - name: analysis
    steps:
      - id: assess-migration-scope
        mini_prompt: migration/assess-migration-scope
        prerequisites:
          context: [clarified_requirements]
        outputs: [migration_scope]
  - name: design-architecture
    steps:
      - id: create-migration-plan
        mini_prompt: migration/create-migration-plan
        prerequisites:
          context: [migration_scope]
        outputs: [implementation_plan]
      - id: rollback-plan
        mini_prompt: operations/rollback-plan
        prerequisites:
          context: [implementation_plan]
        outputs: [rollback_plan]
  - name: implementation
    steps:
      - id: implement-feature
        mini_prompt: development/implement-feature
        context: >-
          Build the new path behind a switch, and leave the old one working.
        prerequisites:
          context: [implementation_plan]
        outputs: [code_changes]
      - id: data-migration
        mini_prompt: migration/data-migration
        prerequisites:
          context: [implementation_plan, rollback_plan]
        skip_if_missing: [stored_data]
        outputs: [migrated_data]
  - name: testing-validation
    steps:
      - id: validate-migration
        mini_prompt: migration/validate-migration
        prerequisites:
          context: [migration_scope, code_changes]
          optional: [migrated_data]
        outputs: [validation_report]
  - name: deployment-operations
    steps:
      - id: deploy-with-monitoring
        mini_prompt: operations/deploy-with-monitoring
        prerequisites:
          context: [code_changes]
          optional: [rollback_plan, validation_report]
        skip_if_missing: [deployment_target]
        outputs: [deployment_record]
