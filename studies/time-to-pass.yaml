# The design of Mozannar et al., "The RealHumanEval" (arXiv 2404.02806): each participant works alone, with chat,
# or with autocomplete, and submits each task until it passes. The outcomes are the time to pass and the number
# of tasks completed. The tasks and wording are Interject's own, so results are not comparable with the paper's.
format: 1
id: time-to-pass
title: Short Python tasks
description: >-
  No assistant, chat and autocomplete, compared between participants on how quickly they get short tasks to pass.
seed: 2806

# Replace each [[bracketed]] part. The study cannot go live while one is left.
consent: |
  We are studying how people write code, with and without an AI assistant. You will work on short Python
  tasks for 35 minutes and answer some questions. It takes about 45 minutes.

  **What we record.** Your answers, and what you do on this page: each change to the code, each run and its
  output, each submission, your chat messages, your use of the assistant, and when this tab is in view. We
  record nothing outside this page. The data is kept under a random pseudonym.

  **Who else sees it.** If you are given an assistant, your chat messages or your code are sent to
  [[the model provider]] to produce its replies. Please type nothing personal.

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
  - You get short tasks, one at a time. Complete as many as you can. There are more than we expect anyone to finish.
  - Write Python with the standard library and numpy only.
  - Stay on this page: no search engines, documentation sites, other assistants or other people.
  - **Run** shows your program's output under the editor, as often as you like.
  - **Submit** tests your code and tells you what failed. Submit again until every test passes, which completes the task.
  - After 10 minutes on a task, you may **Skip** it. You cannot come back to it.
  - When time is up, the code in the editor is handed in for you.

conditions:
  no-assistant:
    label: No assistant
    instructions: You work on your own, with the editor and the Run button.

  chat:
    label: Chat
    instructions: |
      Beside the editor is a chat where you can ask anything about programming.

      - The assistant sees **neither your code nor the task**. Tell it what it needs to know.
      - Code in a reply has a copy button. Replies can be wrong, so check them.
    assistant:
      # Without a name, the server's default model is used.
      model: &model { endpoint: default }
      chat: { seesCode: false }

  autocomplete:
    label: Autocomplete
    instructions: |
      When you pause, the assistant may propose how your code goes on, in grey text at the cursor.

      - Press **Tab** to take it. Press **Escape**, or keep typing, to turn it down.
      - The assistant **sees your code, but not the task**. Its proposals can be wrong, so check them.
    assistant:
      model: *model
      chat: { enabled: false }
      autocomplete: { idleSeconds: 2, maxLines: 6 }

arms:
  no-assistant: { conditions: [no-assistant] }
  chat: { conditions: [chat] }
  autocomplete: { conditions: [autocomplete] }

periods:
  - { minutes: 35, tasksPerType: 4 }

tasks:
  types:
    algorithms: [oven-batches, stamp-card, stand-ins, seat-block]
    data: [door-log, judge-scores, price-changes, fridge-alarms]
    editing: [waiting-list, delivery-dates, quiz-undo, recipe-scaler]
  skipAfterMinutes: 10
  submit: { feedback: messages, untilPassed: true }

survey:
  - id: effort
    type: scale
    text: How much mental effort did the tasks take?
    minLabel: Very little
    maxLabel: Very much
  - id: frustration
    type: scale
    text: How frustrated did you feel while you worked?
    minLabel: Not at all
    maxLabel: Extremely
  - id: helpful
    type: scale
    text: If you had an assistant, how helpful was it?
    max: 10
    minLabel: Not at all helpful
    maxLabel: Extremely helpful
    required: false
  - id: interface_faults
    type: text
    text: Did anything on the page fail to work? If so, what?
    required: false

analysis:
  baseline: no-assistant

debrief: |
  We are comparing working alone, with a chat assistant and with autocomplete.
  Please do not share the tasks with anyone who might take part.
