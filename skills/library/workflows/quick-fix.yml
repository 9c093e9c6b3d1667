name: Quick Fix
description: >-
  Find the cause of a bug, crash, error or wrong result, fix it, and prove the
  fix with a regression test.
category: maintenance
complexity: Simple
estimated_duration: minutes to a day
execution_strategy: smart_skip
tags: [bug, defect, debugging, troubleshoot, bug fix, broken, not working,
  stopped, fails, crash, error, exception, wrong, incorrect, missing, twice,
  blank, stuck, regression, hotfix, incident, outage, production, hangs,
  timeout, leak, flaky, returns, shows]
inputs:
  task_description: what you want to get done
  ambiguities: what is unclear in the request
  assumptions: what the request takes for granted
  error_logs: logs or a stack trace
  files_needed: files that the request names
  no_test_suite: the project has no tests to run
  application_url: the address of a test instance
  deployment_target: where you may deploy
skip_conditions:
  - condition: new_behaviour
    message: Nothing is broken and new behaviour is wanted; use feature-development.
phases:
  - name: planning-clarification
    steps:
      - id: ask-clarifying-questions
        mini_prompt: development/ask-clarifying-questions
        context: >-
          Get what happens, what should happen, where, and since when. Keep it
          brief if users are affected now.
        prerequisites:
          context: [task_description]
          optional: [ambiguities, assumptions]
        outputs: [clarified_requirements, acceptance_criteria]
  - name: analysis
    steps:
      - id: trace-bug-root-cause
        mini_prompt: analysis/trace-bug-root-cause
        prerequisites:
          context: [clarified_requirements]
          optional: [error_logs, files_needed]
        outputs: [root_cause_analysis, reproduction_steps]
  - name: implementation
    steps:
      - id: fix-bug
        mini_prompt: development/fix-bug
        prerequisites:
          context: [root_cause_analysis, reproduction_steps]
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
  - name: deployment-operations
    steps:
      - id: deploy-with-monitoring
        mini_prompt: operations/deploy-with-monitoring
        prerequisites:
          context: [code_changes]
          optional: [test_results]
        skip_if_missing: [deployment_target]
        outputs: [deployment_record]
