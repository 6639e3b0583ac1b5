# Does it matter when an assistant speaks? All three conditions see the same code and offer the same chat,
# so they differ in timing and not in context. docs/policies.md explains the settings.
format: 1
id: insight-policy
title: Programming beside an AI assistant
description: >-
  Reactive, timer and situation-aware help. Each participant meets the reactive chat in one period and one
  of the two proactive assistants in the other.
seed: 2605

# Replace each [[bracketed]] part. The study cannot go live while one is left.
consent: |
  We are studying when an AI assistant should offer help. You will work on short Python tasks in two
  periods of 20 minutes, each with a different assistant, and answer some questions. It takes about 50 minutes.

  **What we record.** Your answers, and what you do on this page: each change to the code, each run and its
  output, your chat messages, your use of the assistant, and when this tab is in view. We record nothing
  outside this page. The data is kept under a random pseudonym.

  **Who else sees it.** Your chat messages, and at times your code and its output, are sent to
  [[the model provider]] to produce the assistant's replies. Please type nothing personal.

  **Your choice.** Taking part is voluntary. You can withdraw at any time. You do not have to give a reason.

  This study is run by [[researcher and institution]] with the approval of [[ethics board and reference]].
  For questions, or to have your data erased, write to [[contact address]].

screening:
  - id: adult
    type: single
    text: Are you 18 or older?
    options: ["Yes", "No"]
    screen: { oneOf: ["Yes"] }
  - id: knows_python
    type: single
    text: Have you written programs in Python?
    options: ["Yes", "No"]
    screen: { oneOf: ["Yes"] }
  - id: python_level
    type: single
    text: Which best describes your Python?
    options: [Beginner, Intermediate, Advanced]
  - id: ai_use
    type: single
    text: How often do you use AI tools when you program?
    options: [Never, Less than monthly, Monthly, Weekly, Daily]

instructions: |
  - You get two tasks, one at a time. Do as much of each as you can.
  - Write Python with the standard library and numpy only.
  - Stay on this page: no search engines, documentation sites, other assistants or other people.
  - **Run** shows your program's output under the editor, as often as you like.
  - **Submit** hands the task in for good and opens the next one. After 10 minutes on a task, you may **Skip** it.
  - When time is up, the code in the editor is handed in for you.

conditions:
  reactive:
    label: Reactive
    instructions: |
      Beside the editor is a chat. The assistant **sees your code and its output, but not the task**, and
      speaks only when you write to it. Its replies can be wrong, so check them.

      **Preview** shows your code with a reply worked in, for you to accept or hide.
    assistant: &assistant # Without a name, the server's default model is used.
      model: { endpoint: default }
      chat: { seesCode: true }
      context: { recentEdits: true, output: true }
      preview: true

  timer:
    label: Timer
    instructions: &proactive-instructions |
      Beside the editor is a chat. The assistant **sees your code and its output, but not the task**, and at
      times it offers help of its own. What it says can be wrong, so check it.

      - Click a suggestion to open it. **Accept** moves it into the chat, and **Delete** removes it.
      - If it asks a question, you can answer on the spot, or leave it.
      - **Preview** shows your code with a change worked in, for you to accept or hide.
      - Press **Suggest** to ask for help, or **Pause** to work undisturbed.
    assistant:
      <<: *assistant
      suggestions:
        count: 1
        triggers: [idle, error]
        idleSeconds: 5
        cooldownSeconds: 20
        participantControl: { pause: true }

  situation-aware:
    label: Situation-aware
    instructions: *proactive-instructions
    assistant:
      <<: *assistant
      suggestions:
        policy: situation-aware
        count: 1
        variableCount: true
        triggers: [idle, error, success, block, comment, selection]
        idleSeconds: 5
        cooldownSeconds: 20
        participantControl: { pause: true }
        situation:
          actions: [notify, question, draft]
          learning: adaptive # frozen is the control

arms:
  timer: { conditions: [reactive, timer] }
  situation-aware: { conditions: [reactive, situation-aware] }

periods:
  - &period
    minutes: 20
    survey:
      - id: disruption
        type: scale
        text: How much did the assistant disturb your work in this period?
        minLabel: Not at all
        maxLabel: A great deal
  - *period

tasks:
  types:
    system-building: [storefront, todo]
    unfamiliar-package: [sales, weather]
  skipAfterMinutes: 10

survey:
  - id: useful_baseline
    type: scale
    text: Think of the assistant that only answered when you wrote to it. How useful was it?
    min: 1
    max: 10
    minLabel: Not at all useful
    maxLabel: Extremely useful
  - id: useful_proactive
    type: scale
    text: Think of the assistant that also made suggestions of its own. How useful was it?
    min: 1
    max: 10
    minLabel: Not at all useful
    maxLabel: Extremely useful
  - id: ratings_reason
    type: text
    text: What led you to those two ratings?
  - id: timing
    type: text
    text: When did a suggestion come at a good moment, and when at a bad one?
  - id: interface_faults
    type: text
    text: Did anything on the page fail to work? If so, what?
    required: false

analysis:
  baseline: reactive

debrief: |
  We are comparing an assistant that speaks on a timer with one that weighs whether to speak at all.
  Please do not share the tasks with anyone who might take part.
